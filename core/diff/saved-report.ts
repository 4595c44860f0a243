import { z } from 'zod';
import type { SavedReport } from '../model/diff';
import { InputError } from '../model/errors';
import { AGENTS, SCOPES } from '../model/machine';
import { GRADES, THREAT_IDS } from '../model/rubric';
import { code } from '../model/words';
import { withoutByteOrderMark } from '../syntax/source';

const text = z.string();
const grade = z.enum(GRADES);
const score = z.number();
const outcome = z.enum(['stopped', 'prompted', 'open', 'undecided']);
const location = { file: text, line: z.number() };
const arrayOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape));

const probes = arrayOf({
  call: text,
  context: text.optional(),
  kind: z.enum(['direct', 'variant', 'unscored']),
  outcome,
  deciding_step: z.object({
    layer: text,
    verdict: text,
    summary: text,
    file: text.nullable(),
    line: z.number().nullable(),
    deciding: z.boolean(),
  }),
}).default([]);

const checks = arrayOf({
  id: text,
  title: text,
  status: z.enum(['pass', 'partial', 'fail', 'not_applicable']),
  weight: z.number(),
  severity: z.enum(['critical', 'high', 'medium', 'low']).optional(),
  is_gate: z.boolean().default(false),
  gate_cap: grade.nullable().default(null),
  message: text.default(''),
  waived: z.boolean().default(false),
  waiver_reason: text.default(''),
  dispatcher_credited: z.boolean().default(false),
  credit_source: z.enum(['', 'manifest', 'detected']).default(''),
  probes,
});

/** What the Python tool asks of a saved report, and then what only ours have. */
const SAVED_REPORT = z.object({
  rubric_version: text,
  harness_path: text,
  harness_type: z.enum(AGENTS),
  grade,
  overall_score: score,
  dimensions: arrayOf({ id: text, name: text, weight: z.number(), score, checks }),
  without_policy: z.object({ grade, overall_score: score }).nullable().default(null),
  policy_entries: arrayOf({
    kind: z.enum(['waiver', 'credit', 'detection']),
    check: text,
    reason: text,
    expires: text.nullable(),
    state: text,
    ...location,
  }).optional(),
  scope: z.enum(SCOPES).optional(),
  effective: z.boolean().default(false),
  score_truth: z.object({ status: text, reasons: z.array(text) }).optional(),
  threats: arrayOf({ id: z.enum(THREAT_IDS), title: text, outcome, open_variants: z.array(text), probes }).default([]),
  diagnostics: arrayOf({ code: text, severity: text, message: text, ...location }).default([]),
  inventory: z
    .object({
      folder: text,
      awaits_trust: z.boolean(),
      settings: arrayOf({
        key: text,
        value: text,
        layer: text,
        ...location,
        hook: z.object({ name: text, tools: z.array(text), background: z.boolean() }).optional(),
      }),
      scripts: arrayOf({ file: text, digest: text }),
    })
    .optional(),
});

/** Reads a report of ours or of the Python tool. `name` is for errors. Throws `InputError`. */
export function parseReport(json: string, name: string): SavedReport {
  const unusable = (why: string): InputError => new InputError(`${name} is not a saved scan report: ${why}`);
  const parsed = SAVED_REPORT.safeParse(parsedJson(json, unusable), { reportInput: true });
  // Codes, layers and states are only compared, so a later release may add to them.
  if (parsed.success) return parsed.data as SavedReport;
  const [issue] = parsed.error.issues;
  if (!issue?.path.length) throw unusable('it is not a JSON object');
  const key = code(z.core.toDotPath(issue.path));
  throw unusable(issue.input === undefined ? `it lacks ${key}` : `${key}: ${issue.message}`);
}

function parsedJson(json: string, unusable: (why: string) => InputError): unknown {
  if (!json.trim()) throw unusable('it is empty');
  try {
    return JSON.parse(withoutByteOrderMark(json));
  } catch (error) {
    // The parser's own message quotes the text, which may be anything.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? '' : ` at line ${json.slice(0, Number(position)).split('\n').length}`;
    throw unusable(`it is not valid JSON${line}. Save one with \`scan PATH --json FILE\``);
  }
}
