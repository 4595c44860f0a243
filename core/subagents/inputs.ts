import { InputError } from '../model/errors';
import { type Files, whyNotText } from '../model/files';
import { isJsonObject } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { formatLocation, type Location } from '../model/location';
import { code } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';
import { overriddenKeys, parseJsonConfig } from '../syntax/json';
import { withoutByteOrderMark } from '../syntax/source';

export function inputErrorAt(at: Location, problem: string): InputError {
  return new InputError(`${formatLocation(at)}: ${problem}`);
}

/** `role` names the file in the error. */
export function readText(files: Files, file: string, role: string): string {
  const content = files.read(file);
  if (content.kind === 'text') return withoutByteOrderMark(content.text);
  throw new InputError(`cannot read the ${role} file ${file}: ${whyNotText(content)}`);
}

/** One JSON object that starts on `firstLine` of its file. A repeated key is an error, since one value would be lost. */
export function parseJsonObject(file: string, text: string, firstLine = 1): ConfigNode {
  const refuse = ({ line, column }: Omit<Location, 'file'>, problem: string): InputError =>
    inputErrorAt({ file, line: line + firstLine - 1, column }, problem);
  const parsed = parseJsonConfig(file, text);
  if (parsed.kind === 'too-deep') throw refuse({ line: 1 }, `it nests deeper than the limit of ${MAX_NESTING} levels`);
  if (parsed.kind === 'damaged') throw refuse(parsed.at, `it has ${parsed.problem}`);
  if (!isJsonObject(parsed.root.value)) throw refuse({ line: 1 }, 'it must be a JSON object, in `{` and `}`');
  const [repeated] = overriddenKeys(file, text);
  if (repeated) throw refuse(repeated.at, `the key ${code(repeated.key)} is written twice; remove one`);
  return parsed.root;
}

export function readJsonObject(files: Files, file: string, role: string): ConfigNode {
  return parseJsonObject(file, readText(files, file, role));
}
