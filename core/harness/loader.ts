import { type Diagnostic, type DiagnosticCode, fault, note } from '../model/diagnostic';
import { InputError } from '../model/errors';
import { whyNotText } from '../model/files';
import { MAX_NESTING, MAX_RULES } from '../model/limits';
import type { Location } from '../model/location';
import type { ParsedConfig } from '../syntax/config-node';
import { filesBelow } from './definitions';
import type { Site } from './site';

export type ReadConfig = Exclude<ParsedConfig, { kind: 'too-deep' }>;

/** Reads a harness's files, and gathers what is wrong with them on the way. */
export class Loader {
  readonly diagnostics: Diagnostic[] = [];
  /** Assumptions and limits that the reader of a report should know. */
  readonly caveats: string[] = [];
  private ruleCount = 0;

  constructor(readonly site: Site) {}

  fault(code: DiagnosticCode, message: string, at: Location): void {
    this.diagnostics.push(fault(code, message, at));
  }

  note(code: DiagnosticCode, message: string, at: Location): void {
    this.diagnostics.push(note(code, message, at));
  }

  /** The text of a file that decides the grade. Undefined if it is missing, or cannot be read, which is reported. */
  configText(file: string): string | undefined {
    const content = this.site.files.read(file);
    if (content.kind === 'text') return content.text;
    if (content.kind === 'not-utf8')
      throw new InputError(`${this.site.shown(file)}: ${whyNotText(content)}. Save it as UTF-8.`);
    if (content.kind === 'unreadable') this.unreadable(file, content.reason);
    return undefined;
  }

  config(file: string, parse: (file: string, text: string) => ParsedConfig): ReadConfig | undefined {
    const text = this.configText(file);
    const parsed = text === undefined ? undefined : parse(file, text);
    if (parsed?.kind !== 'too-deep') return parsed;
    this.unreadable(file, `it nests deeper than the limit of ${MAX_NESTING} levels`);
    return undefined;
  }

  /** The text of a file that the grade can do without, such as instructions. */
  documentText(file: string): string | undefined {
    const content = this.site.files.read(file);
    if (content.kind === 'text') return content.text;
    if (content.kind !== 'missing') this.caveats.push(`${this.site.shown(file)} was left out: ${whyNotText(content)}.`);
    return undefined;
  }

  unreadable(file: string, reason: string): void {
    this.fault('file-unreadable', `This file could not be read: ${reason}. Nothing in it is graded.`, {
      file,
      line: 1,
    });
  }

  countRules(count: number, file: string): void {
    this.ruleCount += count;
    if (this.ruleCount > MAX_RULES)
      throw new InputError(
        `${this.site.shown(file)}: the harness is past the limit of ${MAX_RULES.toLocaleString('en')} rules`,
      );
  }

  /** The files below a folder whose names pass `wanted`, down to `depth` levels of subfolders. */
  filesIn(folder: string, wanted: (name: string) => boolean, depth = 0): string[] {
    return filesBelow(this.site.files, folder, wanted, depth);
  }
}
