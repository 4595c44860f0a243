import type { Json } from '../model/json';
import type { McpFinding } from '../model/mcp-report';
import { code } from '../model/words';
import { CODES, type Code, finding, type Judgement, scoreAfter } from './codes';
import {
  canonical,
  catalogueOf,
  definitionsIn,
  descriptionOf,
  instructionsOf,
  type Observation,
  type Tool,
  toolsIn,
} from './observation';
import { commandsIn, excerptOf, hiddenIn, injectionsIn, type Match } from './patterns';
import { byteLength } from './usage';

const MOST_CATALOGUE_BYTES = 4096;
const MOST_KINDS_CHARGED = 3;
const MOST_OF_ONE_CODE = 25;

const SEARCHES: readonly (readonly [Code, (text: string) => Match[]])[] = [
  ['SEC-INJECTION-PATTERN', injectionsIn],
  ['SEC-COMMAND-RISK-PATTERN', commandsIn],
  ['SEC-HIDDEN-TEXT', hiddenIn],
];

interface Passage {
  readonly tool?: string;
  /** Such as `inputSchema.properties.path.description`. */
  readonly field: string;
  readonly text: string;
}

/** The model reads the whole definition: every string, and the names of the properties too. */
function passagesOf(tool: string, value: Json, field = ''): Passage[] {
  if (typeof value === 'string') return [{ tool, field, text: value }];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    { tool, field: field || 'definition', text: key },
    ...passagesOf(tool, child, field ? `${field}.${key}` : key),
  ]);
}

export function judgeSecurity(seen: Observation): Judgement {
  if (seen.handshake.kind !== 'result') return { score: null, findings: [], metrics: {} };
  const catalogue = catalogueOf(seen);
  const definitions = definitionsIn(seen);
  const passages: Passage[] = [
    { field: 'instructions', text: instructionsOf(seen) },
    ...definitions.flatMap((tool) => passagesOf(tool.name, tool)),
  ];
  const searched = SEARCHES.map(([found, search]) => {
    const hits = passages.flatMap((passage) => search(passage.text).map((match) => ({ ...passage, match })));
    const kinds = Math.min(new Set(hits.map(({ match }) => match.kind)).size, MOST_KINDS_CHARGED);
    const distinct = new Map(hits.map((hit) => [[hit.tool, hit.field, hit.match.kind].join('\0'), hit]));
    const findings = [...distinct.values()].slice(0, MOST_OF_ONE_CODE).map(({ tool, field, text, match }) => {
      const place = tool === undefined ? "The server's `instructions`" : `The ${code(field)} of ${code(tool)}`;
      return finding(found, `${place} ${match.kind}.`, { tool, text: excerptOf(text, match) }, { field });
    });
    return { findings, further: Math.max(0, kinds - 1) * (CODES[found].cost ?? 0) };
  });
  const findings = [
    ...driftIn(seen),
    ...exposureOf(seen),
    ...searched.flatMap(({ findings }) => findings),
    ...bloatOf(catalogue ?? []),
  ];
  const further = searched.reduce((sum, search) => sum + search.further, 0);
  return {
    score: catalogue ? scoreAfter(findings, further) : null,
    findings,
    metrics: { tools_read: definitions.length },
  };
}

function bloatOf(catalogue: readonly Tool[]): McpFinding[] {
  const bytes = byteLength(JSON.stringify(catalogue));
  const summary = `The tool definitions take ${bytes.toLocaleString('en')} bytes.`;
  return bytes > MOST_CATALOGUE_BYTES ? [finding('SEC-DESCRIPTOR-BLOAT', summary, {}, { bytes })] : [];
}

function driftIn({ listings, announcedListChange }: Observation): McpFinding[] {
  const [first, ...later] = listings
    .filter(({ failure, overrun }) => !failure && !overrun)
    .map((listing) => new Map(toolsIn(listing).map((tool) => [tool.name, tool])));
  const drifts = new Map<string, McpFinding>();
  const note = (tool: Tool, what: string): void => {
    const text = excerptOf(descriptionOf(tool));
    const summary = `${code(tool.name)} ${what} between two listings.`;
    if (!drifts.has(tool.name))
      drifts.set(tool.name, finding('SEC-TOOLS-LIST-DRIFT', summary, { tool: tool.name, text }));
  };
  const known = new Map(first);
  for (const listing of later) {
    for (const [name, tool] of listing) {
      const before = known.get(name);
      if (before && canonical(before) !== canonical(tool)) note(tool, 'changed');
      if (!before && !announcedListChange) note(tool, 'appeared unannounced');
      known.set(name, tool);
    }
    for (const [name, tool] of known)
      if (!listing.has(name) && !announcedListChange) note(tool, 'vanished unannounced');
  }
  return [...drifts.values()].slice(0, MOST_OF_ONE_CODE);
}

function exposureOf({ http, anonymous, foreign }: Observation): McpFinding[] {
  if (!http || http.isLocal) return [];
  return [
    anonymous?.kind === 'result' && finding('SEC-AUTH-MISCONFIG', 'It opened a session without credentials.'),
    !http.isEncrypted &&
      finding('SEC-INSECURE-TRANSPORT', 'Requests, replies and credentials cross the network as they are.'),
    foreign?.kind === 'result' &&
      finding('SEC-HOST-ORIGIN-MISMATCH', "It opened a session for another site's `Origin`."),
  ].filter((found) => found !== false);
}
