import { InputError } from '../model/errors';
import { isJsonArray, isJsonObject, type JsonObject } from '../model/json';
import { listOf } from '../model/words';
import type { Tool } from './observation';

export interface ToolRequest {
  readonly name: string;
  readonly arguments: JsonObject;
}

interface CallPlan {
  /** The tool that is timed, and so called many times. */
  readonly probe: ToolRequest | undefined;
  /** Those that are called once, to measure their replies. */
  readonly samples: readonly ToolRequest[];
}

const MOST_SAMPLED = 5;
const MOST_NAMED = 20;
const LIGHT = /(?:^|[^a-z])(?:ping|health\w*|status|version|info)(?![a-z])/;
/** Reading is harmless, but these wait on purpose, or hand over what we have no business with. */
const UNSUITED =
  /long|slow|wait|sleep|watch|poll|stream|listen|secret|credential|password|token|clipboard|screenshot|\benv/;

function hint({ annotations }: Tool, name: string): unknown {
  return isJsonObject(annotations) ? annotations[name] : undefined;
}

function isReadOnly(tool: Tool): boolean {
  return hint(tool, 'readOnlyHint') === true && hint(tool, 'destructiveHint') !== true;
}

function needsNothing({ inputSchema, execution }: Tool): boolean {
  const required = isJsonObject(inputSchema) ? inputSchema.required : undefined;
  return (
    !(isJsonArray(required) && required.length > 0) &&
    !(isJsonObject(execution) && execution.taskSupport === 'required')
  );
}

function wordsOf({ name }: Tool): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
}

/** Only a tool that is marked read-only, or that the user named, is ever called. */
export function planCalls(tools: readonly Tool[], named: readonly ToolRequest[]): CallPlan {
  const definitions = (name: string): Tool[] => tools.filter((tool) => tool.name === name);
  for (const { name } of named)
    if (definitions(name).length === 0) {
      const names = tools.map((tool) => tool.name);
      throw new InputError(`the server has no tool "${name}"; it has ${listOf(names, MOST_NAMED) || 'none'}`);
    }
  const rank = (tool: Tool): number =>
    Number(hint(tool, 'openWorldHint') === true) * 2 + Number(!LIGHT.test(wordsOf(tool)));
  const chosen = tools
    .filter((tool) => isReadOnly(tool) && needsNothing(tool) && !UNSUITED.test(wordsOf(tool)))
    .sort((one, other) => rank(one) - rank(other) || (one.name < other.name ? -1 : 1))
    .slice(0, MOST_SAMPLED)
    // With two definitions of one name, there is no telling which would run.
    .filter(({ name }) => definitions(name).length === 1 && !named.some((request) => request.name === name))
    .map(({ name }) => ({ name, arguments: {} }));
  const repeatable = named.filter(({ name }) =>
    definitions(name).every((tool) => isReadOnly(tool) || hint(tool, 'idempotentHint') === true),
  );
  return { probe: repeatable[0] ?? chosen[0], samples: [...named, ...chosen] };
}
