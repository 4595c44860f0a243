import type { Check, Finding } from '../checks/check';
import { namesOf } from '../checks/findings';
import type { Inspection } from '../checks/inspection';
import type { Harness } from '../harness/harness';
import { formatLocation } from '../model/location';
import { AGENT_NAMES } from '../model/machine';
import type { PolicyEntry } from '../model/policy';
import { code } from '../model/words';
import { detectorFor } from './detect';
import { doubtsAbout } from './doubts';
import type { Policy, Request } from './read';

export interface Judged<H extends Harness> {
  readonly check: Check<H>;
  readonly finding: Finding;
}

interface AppliedPolicy {
  /** At most one entry of a check is `applied`. */
  readonly entries: readonly PolicyEntry[];
  readonly notes: readonly string[];
}

type Ruling = readonly [state: PolicyEntry['state'], note?: string];

const STANDINGS = { pass: 'passes', partial: 'is already partial', not_applicable: 'does not apply' } as const;

/** Holds each waiver and credit against the findings, then looks for guards in the hooks that stayed undecided. */
export function applyPolicy<H extends Harness>(
  { requests, notes, today, creditDetected }: Policy,
  judged: readonly Judged<H>[],
  inspection: Inspection<H>,
): AppliedPolicy {
  const { site, hooks } = inspection.harness;
  const waivers = new Map(requests.filter(({ kind }) => kind === 'waiver').map((waiver) => [waiver.check, waiver]));
  const rule = (request: Request): Ruling => {
    const subject = judged.find(({ check }) => check.id === request.check);
    if (!subject) return ['unknown', unknownNote(request, judged, AGENT_NAMES[site.agent])];
    const waiver = waivers.get(request.check);
    if (request.kind === 'waiver')
      return waiver === request
        ? ruleOnWaiver(request, subject.finding, today)
        : ['overridden', `The waiver for ${request.check} is replaced by a later one`];
    return waiver && ruleOnWaiver(waiver, subject.finding, today)[0] === 'applied'
      ? ['overridden', `The credit for ${request.check} is overridden by its waiver`]
      : ruleOnCredit(subject, inspection);
  };
  const ruled = requests.map((request) => ({ request, ruling: rule(request) }));

  const settled = new Set(ruled.filter(({ ruling }) => ruling[0] === 'applied').map(({ request }) => request.check));
  const detect = detectorFor(hooks);
  for (const subject of inspection.doubts.size > 0 ? judged : []) {
    const { check, finding } = subject;
    if (!check.signature || !fallsShort(finding) || settled.has(check.id)) continue;
    const { answers, failsAtBest } = doubtsAbout(check, inspection);
    const at = detect(check.signature, answers);
    if (!at) continue;
    const request: Request = { kind: 'detection', check: check.id, reason: '', expires: null, ...at };
    ruled.push({ request, ruling: ruleOnDetection(subject, failsAtBest, creditDetected) });
  }

  const placeOf = ({ file, line }: Request): string => formatLocation({ file: site.shown(file), line });
  return {
    entries: ruled.map(({ request, ruling: [state] }) => ({ ...request, state })),
    notes: [
      ...notes,
      ...ruled.flatMap(({ request, ruling: [, note] }) => (note ? `${note} (${placeOf(request)}).` : [])),
    ],
  };
}

function fallsShort({ status }: Finding): boolean {
  return status === 'fail' || status === 'partial';
}

function unknownNote<H extends Harness>({ kind, check }: Request, judged: readonly Judged<H>[], agent: string): string {
  const meant = judged.find((one) => one.check.id === check.toUpperCase())?.check.id;
  return `The ${kind} for ${code(check)} is ignored: that id is unknown among the ${agent} checks${meant ? `; write it as ${meant}` : ''}`;
}

function ruleOnWaiver({ check, reason, expires }: Request, { status }: Finding, today: Policy['today']): Ruling {
  if (expires && expires < today())
    return ['expired', `The waiver for ${check} expired on ${expires} and no longer applies`];
  if (status === 'pass' || status === 'not_applicable')
    return ['stale', `The waiver for ${check} is stale: the check ${STANDINGS[status]}, so remove it`];
  return reason ? ['applied'] : ['applied', `${check} is waived with no reason given`];
}

function ruleOnCredit<H extends Harness>({ check, finding: { status } }: Judged<H>, inspection: Inspection<H>): Ruling {
  if (status !== 'fail') return ['stale', `The credit for ${check.id} is stale: the check ${STANDINGS[status]}`];
  const { failsAtBest, unopposed } = doubtsAbout(check, inspection);
  if (!failsAtBest) return ['applied'];
  return unopposed.length > 0
    ? ['refused', `The credit for ${check.id} is refused: we saw ${namesOf(unopposed)} pass through every hook`]
    : ['applied', `The credit for ${check.id} rests on the policy's word: no undecided hook could meet this check`];
}

function ruleOnDetection<H extends Harness>(
  { check, finding }: Judged<H>,
  failsAtBest: boolean,
  credit: boolean,
): Ruling {
  const found = `A guard for ${check.id} is detected in a hook that we could not decide`;
  if (finding.status !== 'fail') return ['suggested', `${found}; the check is already partial`];
  if (failsAtBest) return ['refused', `${found}, but the check would fail even if it worked`];
  if (check.gate)
    return [
      'suggested',
      `${found}. Detection never lifts a gate: check the guard, then list it in [dispatcher] credits`,
    ];
  return credit
    ? ['applied', `${found}, and is given half credit`]
    : ['suggested', `${found}. For half credit, list it in [dispatcher] credits or pass --credit-detected`];
}
