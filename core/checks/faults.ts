import type { Definition } from '../harness/definitions';
import type { Fault } from '../model/extensions';
import type { Candidate, FileEdit } from '../model/fix';
import { code, plural } from '../model/words';
import type { Finding } from './check';

// For the checks on subagents and skills, which list faults in files instead of trying probes.

const MOST_LISTED = 20;

export interface NamedFault extends Fault {
  /** The subagent or skill. */
  readonly owner: string;
}

function sentence({ owner, message }: NamedFault): string {
  return `${code(owner)}: ${message}`;
}

export function shortfall(status: 'fail' | 'partial', faults: readonly NamedFault[]): Finding {
  const listed = faults.slice(0, MOST_LISTED);
  const more = faults.length > 1 ? ` And ${plural(faults.length - 1, 'more fault')}.` : '';
  return {
    status,
    message: listed.slice(0, 1).map(sentence).join('') + more,
    evidence: listed.map(sentence),
    locations: listed.map(({ file, line }) => ({ file, line })),
  };
}

/** The edits if there are any, and else what to do by hand. */
export function editsOrSteps(fix: Candidate, faults: readonly NamedFault[]): Candidate[] {
  const steps = faults
    .slice(0, MOST_LISTED)
    .map((fault) => ({ text: sentence(fault), at: { file: fault.file, line: fault.line } }));
  return [...(fix.edits.length > 0 ? [fix] : []), { summary: 'Mend these by hand', edits: [], steps }];
}

/** Gives a key of a header a new value on one line, adding the key if need be. Without a value, removes it. */
export function rewriteKey({ file, text, header, bodyLine }: Definition, key: string, value?: string): FileEdit[] {
  const node = header.get(key);
  if (!node.exists) return [{ kind: 'replace', file, line: 1, from: '---', to: `---\n${key}: ${value}` }];
  const { line } = node;
  const [first = '', ...later] = text.split(/\r?\n/, bodyLine - 2).slice(line - 1);
  const next = later.findIndex((written) => /^[^\s\]-]/.test(written));
  const count = next < 0 ? later.length : next;
  return [
    { kind: 'replace', file, line, from: first, to: value === undefined ? '' : `${key}: ${value}` },
    ...(count > 0 ? [{ kind: 'remove-lines', file, line: line + 1, count } as const] : []),
  ];
}

/** Text as a YAML value: bare where that is safe. */
export function yamlText(text: string): string {
  return /^[a-z]/i.test(text) && !/: | #|:$|\n|^(?:true|false|null)$/i.test(text) ? text : JSON.stringify(text);
}
