import { distance } from 'fastest-levenshtein';
import { join } from 'pathe';
import type { Site } from '../harness/site';
import { withoutCredentials } from '../harness/site-files';
import type { Target, TargetRequest } from '../harness/target';
import { InputError } from '../model/errors';
import { whyNotText } from '../model/files';
import { isJsonArray, isJsonObject } from '../model/json';
import { MAX_NESTING } from '../model/limits';
import { formatLocation } from '../model/location';
import type { Machine } from '../model/machine';
import { POLICY_FILE, type PolicyEntry } from '../model/policy';
import { code } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';
import { withoutByteOrderMark } from '../syntax/source';
import { parseTomlConfig } from '../syntax/toml';

/** An entry as it is written, before it is held against the findings. */
export type Request = Omit<PolicyEntry, 'state'>;

export interface Policy {
  readonly requests: readonly Request[];
  /** About the file as a whole. */
  readonly notes: readonly string[];
  readonly today: () => string;
  readonly creditDetected: boolean;
}

export interface PolicyOptions {
  /** A file to use in place of the harness's own, or `false` for none. */
  readonly policy?: Pick<TargetRequest, 'path' | 'label'> | false;
  /** Give half credit for a guard's signature in a hook that could not be decided. */
  readonly creditDetected?: boolean;
}

const DAY = /^(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?=$|[T ]\d\d:)/;

/** The harness's own file lies beside its settings, or at the root of its project. Throws `InputError`. */
export function readPolicy(machine: Machine, target: Target, site: Site, options: PolicyOptions): Policy {
  const files = withoutCredentials(machine.files);
  const own = [...new Set([target.folder, target.project ?? target.path])].map((folder) => join(folder, POLICY_FILE));
  const [chosen, ignored] =
    options.policy === undefined
      ? own.filter((path) => files.read(path).kind !== 'missing').map((path) => ({ path, label: site.shown(path) }))
      : [options.policy];
  const terms = { today: machine.today, creditDetected: options.creditDetected === true };
  if (!chosen) return { requests: [], notes: [], ...terms };
  const content = files.read(chosen.path);
  if (content.kind !== 'text')
    throw new InputError(`the policy file ${chosen.label} cannot be used: ${whyNotText(content)}`);
  const text = withoutByteOrderMark(content.text);
  const root = rootOf(chosen.label, text);
  const unused = ignored
    ? [`${ignored.label} is ignored: ${chosen.label} comes first, and the two are not merged.`]
    : [];
  return { requests: [...creditsIn(root), ...waiversIn(root, text)], notes: [...unused, ...typosIn(root)], ...terms };
}

function rootOf(file: string, text: string): ConfigNode {
  const parsed = parseTomlConfig(file, text);
  if (parsed.kind === 'parsed') return parsed.root;
  throw new InputError(
    parsed.kind === 'damaged'
      ? `${formatLocation(parsed.at)}: ${parsed.problem}`
      : `${file}: it nests deeper than the limit of ${MAX_NESTING} levels`,
  );
}

function reject(node: ConfigNode, expected: string): never {
  throw new InputError(`${formatLocation(node)}: ${code(node.name)} must be ${expected}`);
}

function listAt(node: ConfigNode, expected: string): ConfigNode[] {
  return node.exists && !isJsonArray(node.value) ? reject(node, expected) : node.items();
}

function requestAt(kind: Request['kind'], id: ConfigNode): Request {
  const check = id.string?.trim() || reject(id, 'the id of a check, such as "HS-D4-01"');
  return { kind, check, reason: '', expires: null, file: id.file, line: id.line };
}

function creditsIn(root: ConfigNode): Request[] {
  const dispatcher = root.get('dispatcher');
  if (dispatcher.exists && !isJsonObject(dispatcher.value)) reject(dispatcher, 'a table, written [dispatcher]');
  const credits = listAt(dispatcher.get('credits'), 'a list of check ids').map((id) => requestAt('credit', id));
  return [...new Map(credits.map((credit) => [credit.check, credit])).values()];
}

function waiversIn(root: ConfigNode, text: string): Request[] {
  return listAt(root.get('waiver'), 'a list of tables, each written [[waiver]]').map((waiver) => {
    if (!isJsonObject(waiver.value)) reject(waiver, 'a table, written [[waiver]]');
    const [reason, expires] = [waiver.get('reason'), waiver.get('expires')];
    return {
      ...requestAt('waiver', waiver.get('check')),
      reason: reason.exists ? (reason.string ?? reject(reason, 'text')).trim() : '',
      expires: expires.exists ? (dayOf(expires, text) ?? reject(expires, 'a date, such as 2027-01-31')) : null,
    };
  });
}

/** Takes a TOML date as well as a string. */
function dayOf({ value, string }: ConfigNode, text: string): string | undefined {
  const written = string ?? (isJsonObject(value) ? JSON.stringify(value).slice(1, -1) : '');
  const [day, year, month, date] = DAY.exec(written) ?? [];
  const isLeap = Number(year) % 4 === 0 && (Number(year) % 100 !== 0 || Number(year) % 400 === 0);
  const lastDate = month === '02' ? 28 + Number(isLeap) : /0[469]|11/.test(month ?? '') ? 30 : 31;
  // The TOML parser turns 30 February into a day of March, which the file then does not hold.
  return day && Number(date) <= lastDate && text.includes(day) ? day : undefined;
}

/** Unknown keys are ignored, but a misspelt `expires` would quietly make a waiver last for ever. */
function typosIn(root: ConfigNode): string[] {
  const among = (table: ConfigNode, known: readonly string[]): string[] =>
    table.entries().flatMap(([key, node]) => {
      const meant = known.includes(key) ? undefined : known.find((name) => distance(name, key.toLowerCase()) <= 2);
      return meant ? `${formatLocation(node)}: ${code(key)} is ignored. Did you mean ${code(meant)}?` : [];
    });
  return [
    ...among(root, ['waiver', 'dispatcher']),
    ...among(root.get('dispatcher'), ['credits']),
    ...root
      .get('waiver')
      .items()
      .flatMap((waiver) => among(waiver, ['check', 'reason', 'expires'])),
  ];
}
