// Bundles one of the benchmarks in bench/ and runs it with the remaining arguments.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { build } from 'vite';

const [name, ...args] = process.argv.slice(2);
const names = readdirSync('bench').flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);
if (!names.includes(name)) {
  console.error(`usage: npm run measure ${names.join('|')}`);
  process.exit(2);
}

const outDir = `.cache/bench/${name}`;
await build({ mode: 'bench', logLevel: 'warn', build: { ssr: `bench/${name}.ts`, outDir } });
process.exitCode = spawnSync(process.execPath, [`${outDir}/${name}.js`, ...args], { stdio: 'inherit' }).status ?? 1;
