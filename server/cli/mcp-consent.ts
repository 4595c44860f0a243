import type { ConfiguredServer } from '../../core/harness/mcp-server';
import { canStart } from '../../core/mcp/inventory';
import { legible } from '../../core/mcp/report';
import { listOf } from '../../core/model/words';
import { isPrivateSetting, SECRET } from '../../core/private-values';
import { redact } from '../../core/redact';
import { plain } from '../../core/report/terminal';
import type { Endpoint } from '../live/mcp/observe';

/** These choose which code runs, so their values are part of the command. */
const STEERING = /^(?:PATH|BASH_ENV|NODE_|PYTHON|LD_|DYLD_|npm_config_|UV_|PIP_|DOCKER_)|_PROXY$/i;

interface Proposal {
  readonly entry: ConfiguredServer;
  readonly place: string;
  /** The command or URL as it is written, redacted. */
  readonly ref: string;
  readonly endpoint: Endpoint;
  /** The variables that it takes from the user's environment. */
  readonly taken: readonly string[];
}

/** What a config file would have us run or reach. */
export function questionAbout({ entry, place, ref, endpoint, taken }: Proposal, home: string): string {
  const { name, launch, state, reason } = entry;
  const variables = Object.entries(launch?.transport === 'stdio' ? launch.env : {}).map(
    ([key, value]) => `${key}=${!STEERING.test(key) && isPrivateSetting(`.env.${key}`, value) ? SECRET : value}`,
  );
  const isRemote = 'url' in endpoint;
  const details = isRemote
    ? Object.keys(endpoint.headers).map((header) => `header ${header}`)
    : [`in ${endpoint.cwd}`, ...variables];
  const lines = [
    `${place}: "${name}" ${isRemote ? 'is reached at' : 'runs this, with your rights'}:`,
    `  ${ref}`,
    ...details.map((detail) => `    ${detail}`),
    ...(taken.length > 0 ? [`It is given ${listOf(taken)} from your environment.`] : []),
    ...(canStart(entry) ? [] : [`For its agent it is ${state}. ${reason}`]),
    ...(ref.includes('[redacted-') ? ['A part of it is redacted here: read it in the file.'] : []),
  ];
  return lines.map((line) => plain(redact(line, home).replace(/[^ -~]/gu, legible))).join('\n');
}
