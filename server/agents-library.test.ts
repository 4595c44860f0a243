import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { SAMPLE } from '../core/subagents/sample';
import * as library from './agents-library';
import { writeTree } from './demo/demo';

it('runs the four suites on the sample', () => {
  const folder = mkdtempSync(join(tmpdir(), 'agents-library-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeTree(folder, SAMPLE);
  const config = library.loadConfig(join(folder, 'agent-eval.config.json'));
  const agents = library.loadAgents(config.agentSourceDir);
  const results = [
    ...library.staticSuite(agents, config),
    ...library.schemaSuite(agents),
    ...library.routingSuite(agents, library.loadCases(config)),
    ...library.spawnSuite(agents, config, { strict: true }),
  ];
  expect(results.map(({ pass }) => pass)).toEqual(Array(13).fill(true));
  expect(library.staticSuite(agents, { maxTools: 2 }).filter(({ pass }) => !pass)).toMatchObject([
    { check: 'tools<=2' },
  ]);
});
