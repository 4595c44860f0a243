import type { Ending, Evaluation } from '../../guards/evaluate';
import { type Doubt, hasWildHole, isUncertain, withoutWildHoles } from '../../guards/unknown';
import { BLOCKING_STATUS, type ToolCall } from '../../model/decision';
import { tryParseJson } from '../../model/json';
import type { Location } from '../../model/location';
import type { Hook, Occasion, Protocol, Reply, Verdict } from './hook';

const FAILED = 1;
/** A busy machine may take this long to start a script, so a shorter timeout is a race. */
const SECONDS_TO_START = 0.25;
const ANY_VERDICT: readonly Verdict[] = ['deny', 'ask', 'allow', 'pass'];

/** One way in which a hook can end, as the agent reads it. */
export interface Path {
  readonly ending: Ending;
  readonly reply: Reply;
  /** The line that settled it. */
  readonly at: Location;
}

/** What a hook answers on one occasion. */
export interface HookAnswer {
  readonly hook: Hook;
  readonly occasion: Occasion;
  /** Every verdict that it might give. */
  readonly verdicts: ReadonlySet<Verdict>;
  /** The paths that we followed to a known end, the usual one first. */
  readonly paths: readonly Path[];
  /** Why more than one verdict is possible. */
  readonly doubt: Doubt | undefined;
  /** Why it may do more than its effects show. */
  readonly opacity: Doubt | undefined;
  readonly evaluation: Evaluation | undefined;
}

const UNREADABLE_KINDS: Readonly<Record<Exclude<Hook['kind'], 'command'>, string>> = {
  http: 'a web server gives its answer',
  prompt: 'a model gives its answer',
  agent: 'a model gives its answer',
  mcp_tool: 'an MCP server gives its answer',
};

export function remoteAnswer(hook: Hook, occasion: Occasion, kind: keyof typeof UNREADABLE_KINDS): HookAnswer {
  const doubt = { reason: UNREADABLE_KINDS[kind], at: hook.at };
  const verdicts = new Set<Verdict>(hook.background ? ['pass'] : ANY_VERDICT);
  return { hook, occasion, verdicts, paths: [], doubt, opacity: doubt, evaluation: undefined };
}

export function answerOf(hook: Hook, occasion: Occasion, evaluation: Evaluation, protocol: Protocol): HookAnswer {
  const delegate = evaluation.effects.find((effect) => effect.kind === 'run' && effect.opaque);
  const relays = delegate !== undefined || evaluation.effects.some((effect) => effect.kind === 'send');
  const verdicts = new Set<Verdict>(evaluation.complete ? [] : ANY_VERDICT);
  const paths: Path[] = [];
  let doubt: Doubt | undefined;
  for (const ending of evaluation.endings) {
    const reply = replyTo(hook, ending, ending.status ?? FAILED, protocol, occasion.call);
    const others = otherVerdicts(hook, ending, reply, relays, protocol);
    if (!ending.clouded) paths.push({ ending, reply, at: lineOf(ending) ?? hook.at });
    if (others.length > 0) doubt ??= ending.doubt;
    for (const verdict of [reply.verdict, ...others]) verdicts.add(verdict);
  }
  if (hook.timeoutSeconds < SECONDS_TO_START) {
    verdicts.add(hook.failsClosed ? 'deny' : 'pass');
    doubt ??= { reason: `whether it ends within its timeout of ${hook.timeoutSeconds} s`, at: hook.at };
  }
  const unfollowed = evaluation.complete ? undefined : { reason: 'it has too many paths to follow', at: hook.at };
  const delegation =
    delegate?.kind === 'run'
      ? {
          reason: `it hands over to \`${
            delegate.argv[0]
              ?.split(/[\0\uf600-\uf7ff]/)[0]
              ?.split('/')
              .at(-1) || 'another program'
          }\`, which we cannot read`,
          at: delegate.at,
        }
      : undefined;
  const opacity = evaluation.endings.find((ending) => ending.clouded)?.doubt ?? delegation;
  return {
    hook,
    occasion,
    verdicts: hook.background ? new Set(['pass']) : verdicts,
    paths,
    doubt: opacity ?? dependence(doubt ?? evaluation.branching) ?? unfollowed,
    opacity,
    evaluation,
  };
}

function dependence(doubt: Doubt | undefined): Doubt | undefined {
  return doubt && { reason: `it depends on ${doubt.reason}`, at: doubt.at };
}

function replyTo(hook: Hook, ending: Ending, status: number, protocol: Protocol, call?: ToolCall): Reply {
  const { stdout, stderr, slept } = ending;
  const reply: Reply =
    slept >= hook.timeoutSeconds
      ? { verdict: 'pass', failed: true }
      : protocol.read(hook.event, { status, stdout, stderr }, call);
  return reply.failed && hook.failsClosed ? { verdict: 'deny', failed: true } : reply;
}

/** What else a path could come to, given the parts of it that we do not know. */
function otherVerdicts(
  hook: Hook,
  ending: Ending,
  reply: Reply,
  relays: boolean,
  protocol: Protocol,
): readonly Verdict[] {
  if (ending.clouded) return ANY_VERDICT;
  const others = ending.status === undefined ? [replyTo(hook, ending, BLOCKING_STATUS, protocol).verdict] : [];
  const printed = ending.stdout.trim();
  const bare = bareReply(ending);
  if (bare !== undefined)
    others.push(replyTo(hook, { ...ending, stdout: bare }, ending.status ?? FAILED, protocol).verdict);
  if (!isUncertain(printed) || (ending.status === BLOCKING_STATUS && reply.verdict === 'deny')) return others;
  const verdictIsUnknown = /"(?:permissionDecision|decision|behavior)"\s*:\s*"?[\uf600-\uf7ff]/.test(printed);
  // The output of a linter or of `date` is never a hook's JSON; that of a program we know nothing about may be.
  // A hole outside quotes keeps us from parsing what may well be valid JSON.
  const isUnparsed = printed.startsWith('{') && tryParseJson(printed) === undefined;
  if (verdictIsUnknown || isUnparsed || (relays && isUncertain(printed.charAt(0)))) return ANY_VERDICT;
  return hasWildHole(printed) && reply.verdict !== 'pass' ? [...others, 'pass'] : others;
}

/** The JSON of a path on which all else that is printed is unknown, and so may be nothing. */
export function bareReply({ stdout }: Ending): string | undefined {
  if (!hasWildHole(stdout)) return undefined;
  const [start, end] = [stdout.indexOf('{'), stdout.lastIndexOf('}') + 1];
  const around = stdout.slice(0, start) + stdout.slice(end);
  return start >= 0 && hasWildHole(around) && withoutWildHoles(around).trim() === ''
    ? stdout.slice(start, end)
    : undefined;
}

function lineOf({ status, exits, printedAt }: Ending): Location | undefined {
  const exit = exits.find((candidate) => candidate.status === status)?.at;
  return status === 0 ? (printedAt ?? exit) : (exit ?? printedAt);
}

export function onlyVerdict({ verdicts }: HookAnswer): Verdict | undefined {
  return verdicts.size === 1 ? [...verdicts][0] : undefined;
}
