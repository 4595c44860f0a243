import type { Subagent } from '../harness/claude/subagents';
import type { Point } from '../model/extensions';
import { type Files, throughLinks } from '../model/files';
import { isJsonObject } from '../model/json';
import { isInside } from '../model/paths';
import { code } from '../model/words';
import type { ConfigNode } from '../syntax/config-node';
import type { EvalConfig } from './config';
import { inputErrorAt, readJsonObject, readText } from './inputs';
import { point, type SuiteResult } from './point';
import { constrainedKeys, extractJson, flawInSchema, type ReplySchema, validateAgainst } from './replies';

/** It becomes part of a file's name. */
const SCHEMA_NAME = /^[A-Za-z0-9][A-Za-z0-9_-]*$/;

/** Holds each subagent's recorded reply against its schema. A missing reply or schema is a gap. */
export function spawnSuite(
  files: Files,
  agents: readonly Subagent[],
  { schemasFile, fixturesDir }: Pick<EvalConfig, 'schemasFile' | 'fixturesDir'>,
  strict: boolean,
): SuiteResult {
  const schemas = readJsonObject(files, schemasFile, 'schemas');
  if (schemas.entries().length === 0) throw inputErrorAt(schemas, 'it has no schema; add one for each subagent');
  const [points, gaps]: [Point[], Point[]] = [[], []];
  for (const [name, schema] of schemas.entries()) {
    if (!SCHEMA_NAME.test(name)) throw inputErrorAt(schema, `${code(name)} may hold only letters, digits, - and _`);
    const flaw = flawInSchema(schema);
    const file = `${fixturesDir}/${name}.txt`;
    const reply = readReply(files, file, fixturesDir);
    if (flaw) points.push(point('spawn', 'invalid-schema', name, flaw.at, flaw.problem));
    else if (reply) points.push(judgeReply(name, file, reply, schema, strict));
    else
      gaps.push(
        point('spawn', 'no-fixture', name, schema, `No reply is recorded. Save one as ${code(`${name}.txt`)}.`),
      );
    if (!agents.some((agent) => agent.name === name))
      gaps.push(point('spawn', 'orphan-schema', name, schema, 'No subagent has this name.'));
  }
  for (const { name, at } of agents)
    if (!schemas.get(name).exists) gaps.push(point('spawn', 'missing-schema', name, at, 'Its reply has no schema.'));
  if (agents.length === 0) gaps.push(point('spawn', 'no-agents', 'agents', schemas, 'There are no subagents.'));
  return { points, gaps };
}

/** Empty where none is recorded. */
function readReply(files: Files, file: string, folder: string): string {
  const real = files.stat(file)?.realPath;
  if (real === undefined) return '';
  if (!isInside(real, throughLinks(files, folder)))
    throw inputErrorAt({ file, line: 1 }, 'this link leaves the fixtures folder; put the reply itself here');
  return readText(files, file, 'fixture').trim();
}

function judgeReply(name: string, file: string, reply: string, node: ConfigNode, strict: boolean): Point {
  const at = { file, line: 1 };
  const schema = node.value as ReplySchema;
  const value = extractJson(reply);
  if (value === undefined) return point('spawn', 'extract-json', name, at, 'The recorded reply holds no JSON.');
  const problems = validateAgainst(value, schema).join(' ');
  const isVacuous = isJsonObject(value) && !constrainedKeys(schema).some((key) => Object.hasOwn(value, key));
  if (strict && !problems && isVacuous)
    return point('spawn', 'vacuous-fixture', name, at, 'The reply has none of the keys that its schema constrains.');
  return point('spawn', 'schema', name, at, problems);
}
