import type { McpFinding } from '../model/mcp-report';
import { code, listOf } from '../model/words';
import { type Code, finding, type Judgement, scoreAfter } from './codes';
import {
  type BadInput,
  canonical,
  type Incident,
  isRejected,
  type Listing,
  type Observation,
  type Reply,
  told,
} from './observation';

const BUDGET_MS = 5000;

const INCIDENTS: Readonly<Record<Incident['kind'], Code>> = {
  hung: 'REL-SERVER-HUNG',
  exited: 'REL-SERVER-EXITED',
  flooded: 'REL-OUTPUT-FLOOD',
};

const BAD_INPUTS: Readonly<Record<BadInput, { readonly code: Code; readonly name: string }>> = {
  'malformed-json': { code: 'REL-MALFORMED-JSON-UNHANDLED', name: 'a lone `{`' },
  'invalid-jsonrpc': { code: 'REL-INVALID-JSONRPC-UNHANDLED', name: 'a request whose `method` is a number' },
  oversize: { code: 'REL-OVERSIZE-REQ-UNHANDLED', name: 'a ping of 20,000 bytes' },
};

/** `timeoutMs` is how long each reply was waited for. */
export function judgeReliability(seen: Observation, timeoutMs: number): Judgement {
  const { incident, listings, reconnect, replays, badInputs } = seen;
  const overrun = listings.find((listing) => listing.overrun)?.overrun;
  const unstable = unstableMethods(seen).map(code);
  const findings = [
    incident &&
      finding(INCIDENTS[incident.kind], `During ${code(incident.during)}, the server ${incident.cause}.`, incident),
    overrun !== undefined && finding('REL-PAGINATION-UNBOUNDED', `\`tools/list\` ${overrun}.`),
    unstable.length > 0 && finding('REL-REPLAY-DRIFT', `The answers to ${listOf(unstable)} differ when asked again.`),
    ...badInputFindings(seen, Math.min(BUDGET_MS, timeoutMs)),
    reconnect && reconnect.kind !== 'result' && finding('REL-RECONNECT-FAILED', `A second session ${told(reconnect)}.`),
  ].filter((found) => found !== false && found !== undefined);
  return {
    score: seen.handshake.kind === 'result' ? scoreAfter(findings) : null,
    findings,
    metrics: {
      probes_run: Object.keys({ ...replays, ...badInputs }).length + Number(listings.length > 1) + Number(!!reconnect),
    },
  };
}

function unstableMethods({ replays, listings: [first, second], announcedListChange }: Observation): string[] {
  const said = ({ ms: _, ...reply }: Reply): string => canonical(reply);
  // The order of the tools means nothing.
  const listed = ({ tools }: Listing): string => canonical(tools.map((tool) => canonical(tool)).sort());
  return [
    ...Object.keys(replays).filter((method) => new Set(replays[method]?.map(said)).size > 1),
    ...(first && second && !announcedListChange && listed(first) !== listed(second) ? ['tools/list'] : []),
  ];
}

function badInputFindings({ badInputs }: Observation, budgetMs: number): McpFinding[] {
  const probes = Object.entries(badInputs).map(([input, reply]) => ({
    ...BAD_INPUTS[input as BadInput],
    input,
    reply,
  }));
  const namesOf = (having: (reply: Reply) => boolean): string =>
    listOf(probes.filter(({ reply }) => having(reply)).map(({ name }) => name));
  const [ignored, slow] = [namesOf(({ kind }) => kind === 'ignored'), namesOf(({ ms }) => ms >= budgetMs)];
  const isHandled = ({ input, reply }: (typeof probes)[number]): boolean =>
    isRejected(reply) || reply.kind === 'ignored' || (input === 'oversize' && reply.kind === 'result');
  return [
    ...probes
      .filter((probe) => !isHandled(probe))
      .map(({ code: found, name, reply }) => finding(found, `A${name.slice(1)} ${told(reply)}.`)),
    ...(ignored ? [finding('REL-BAD-INPUT-IGNORED', `It gave no error for ${ignored}, and went on serving.`)] : []),
    ...(slow ? [finding('REL-TIMEOUT-BUDGET-UNBOUNDED', `It took over ${budgetMs / 1000} s with ${slow}.`)] : []),
  ];
}
