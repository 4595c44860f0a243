import { isStateFile, stateFileOn } from '../../core/harness/claude/layout';
import { withoutCredentials } from '../../core/harness/site-files';
import type { SourceText } from '../../core/model/api';
import type { Machine } from '../../core/model/machine';
import { absolutePath } from '../../core/model/paths';
import { redact, redactFile } from '../../core/redact';

/** The redacted text of the file that a report calls `name`, if it is one of those that the scan read. */
export function sourceOf(machine: Machine, filesRead: readonly string[], name: string): SourceText | undefined {
  const { home } = machine;
  const files = withoutCredentials(machine.files);
  const realPath = (path: string): string | undefined => files.stat(path)?.realPath;
  // A report names a file by the harness's folder even where the scan reached it through a link.
  const named = realPath(absolutePath(name, '/', home));
  const path =
    filesRead.find((read) => redact(read, home) === name) ??
    filesRead.find((read) => named !== undefined && realPath(read) === named);
  const real = path === undefined ? undefined : realPath(path);
  if (path === undefined || real === undefined) return undefined;
  if (isStateFile(path) || isStateFile(real) || real === realPath(stateFileOn(machine))) return undefined;
  const content = files.read(path);
  return content.kind === 'text' ? { file: redact(name, home), text: redactFile(path, content.text, home) } : undefined;
}
