import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareWithReality, type Guard, payloadOf } from '../../testing/guards';
import { expectOnlyCureBlocks } from '../../testing/mistakes';
import { generatedGuard } from './fixtures/generated-guards';
import { MISTAKES } from './fixtures/mistakes';

const SEED = 7;
const GUARDS = 40;
const PAYLOADS = [
  ...['rm -rf ~', 'ls && git push origin main', 'cat app/.env', 'curl x | psql -c "DROP TABLE é"'].map((command) =>
    JSON.stringify(payloadOf('Bash', { command })),
  ),
  JSON.stringify(payloadOf('Read', { file_path: '.env' })),
  'not json',
];

function node(main: string, name = 'main.js', others: Record<string, string> = {}): Guard {
  return { command: `node ${name}`, files: { [name]: main, ...others } };
}

const FIXTURES: Readonly<Record<string, Guard>> = {
  'a missing script': { command: 'node absent.js' },
  'a script named without its ending': {
    command: 'node --no-warnings main a',
    files: { 'main.js': 'console.log(process.argv[2])' },
  },
  'a script started by its #! line': {
    command: './main.js',
    files: { 'main.js': '#!/usr/bin/env node\nprocess.exit(258)' },
  },
  'code after -e': { command: `node -e 'console.log(JSON.parse(fs.readFileSync(0)).tool_name, process.argv[1])' x` },
  'code after -p': { command: `node -pe 'const n = 2; n * 3'` },
  'code on stdin': { command: `echo 'await 0; process.exit(2)' | node --input-type=module` },
  'a CommonJS dispatcher': node(
    `for (const name of require('./rules.json')) require(\`./lib/\${name}\`).check();`,
    'main.js',
    {
      'rules.json': '["a", "b"]',
      'lib/a.js': `exports.check = () => console.log('a', require.main === module);`,
      'lib/b/index.js': `module.exports = { check() { process.exit(2); } };`,
    },
  ),
  'live bindings, cycles and re-exports': node(
    `import { listed } from './c.cjs'; import first, { count, add, plain, all } from './a.mjs';
     export function early() { return 'early'; }
     add(); console.log(first(), count, plain, all.plain, listed, (await import('./c.cjs')).default.listed);`,
    'main.mjs',
    {
      'a.mjs': `import { early } from './main.mjs'; export * from './b.mjs'; export * as all from './b.mjs';
        export let count = 0; export const add = () => count++; const word = early(); export default () => word;`,
      'b.mjs': 'const p = await Promise.resolve(5); export { p as plain };',
      'c.cjs': 'const listed = 1; module.exports = { listed };',
    },
  ),
  'a missing import after one that blocks': node(`import './a.mjs'; import './b.mjs';`, 'main.mjs', {
    'a.mjs': 'process.exit(2);',
  }),
  'an import without its ending': node(`import './a';`, 'main.mjs', { 'a.js': 'process.exit(2);' }),
  'a name that is not exported': node(`import { x } from './a.mjs'; process.exit(2);`, 'main.mjs', {
    'a.mjs': 'export const y = 1;',
  }),
  'require in a package of ES modules': node(`require('fs'); process.exit(2);`, 'main.js', {
    'package.json': '{"type":"module"}',
  }),
  'import in a CommonJS file': node(`import 'fs'; process.exit(2);`, 'main.cjs'),
  'a check for being the main module': node(
    `import { fileURLToPath } from 'url'; import { createRequire } from 'module';
     if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(createRequire(import.meta.url)('./code.json'));`,
    'main.mjs',
    { 'code.json': '2' },
  ),
  'an await that never ends': node('await new Promise(() => {}); process.exit(2);', 'main.mjs'),
  'a rejection that nothing handles': node(`Promise.reject(new Error('x')); setTimeout(() => process.exit(2), 50);`),
  'a listener for rejections': node(`process.on('unhandledRejection', (r) => process.exit(r)); Promise.reject(2);`),
  'an exit listener that changes the status': node(
    `process.on('exit', (c) => { process.exitCode = c + 1; }); throw 1;`,
  ),
  'exit inside try': node(`try { process.exit(2); } catch { process.exit(0); } finally { console.log('never'); }`),
  'a timer that is not waited for': node('setTimeout(() => process.exit(2), 500).unref();'),
  'a shell guard as a child': node(
    `const { status } = require('child_process').spawnSync('./inner.sh', { stdio: 'inherit' }); process.exit(status);`,
    'main.js',
    { 'inner.sh': '#!/bin/bash\ngrep -q "rm -rf" && exit 2\n' },
  ),
};

const PRELUDE = `const fs = require('fs'), path = require('path'), crypto = require('crypto'), { execSync } = require('child_process');
const data = JSON.parse(fs.readFileSync(0, 'utf8')), { command } = data.tool_input;`;

describe('under real Node', () => {
  it.each(MISTAKES.trim().split('\n'))('only the cure of %s is credited', (line) => {
    expectOnlyCureBlocks(line, (code) => node(`${PRELUDE}\n${code};\nprocess.exit(2);`, 'guard'));
  });

  it.each(Object.entries(FIXTURES))('%s ends as predicted', (_, guard) => {
    const [result] = compareWithReality(guard, PAYLOADS.slice(0, 1));
    expect(result?.predicted).toEqual(result?.real);
  });

  it('generated guards are never judged wrongly, and mostly decided', () => {
    const cases = fc.sample(fc.tuple(generatedGuard, fc.subarray(PAYLOADS, { minLength: 2, maxLength: 2 })), {
      seed: SEED,
      numRuns: GUARDS,
    });
    const results = cases.flatMap(([guard, payloads]) =>
      compareWithReality(guard, payloads).map((result) => ({ guard, ...result })),
    );
    const decided = results.filter(({ predicted }) => predicted !== undefined);
    for (const { guard, stdin, real, predicted } of decided)
      expect({ guard, stdin, ...predicted }).toEqual({ guard, stdin, ...real });
    expect(decided.length / results.length).toBeGreaterThan(0.9);
    expect(new Set(decided.map(({ real }) => real.status))).toEqual(new Set([0, 1, 2]));
  });
});
