import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Plugin, UserConfig } from 'vite';

const LIBRARIES = { index: 'server/library.ts', agents: 'server/agents-library.ts' };
const ALL_DECLARATIONS = '.cache/declarations';

/** Ships the declarations that the entries reach, with the extensions that Node's resolution asks for. */
const declarations: Plugin = {
  name: 'declarations',
  generateBundle() {
    execSync(`npx tsc -p tsconfig.library.json --outDir ${ALL_DECLARATIONS}`, { stdio: 'inherit' });
    const modules = new Set(Object.values(LIBRARIES).map((file) => file.replace(/\.ts$/, '')));
    for (const name of modules) {
      const text = readFileSync(`${ALL_DECLARATIONS}/${name}.d.ts`, 'utf8');
      const source = text.replace(/(?<=(?:from |import\()["'])\.[^"']+/g, (specifier) => {
        modules.add(posix.join(name, '..', specifier));
        return `${specifier}.js`;
      });
      this.emitFile({ type: 'asset', fileName: `types/${name}.d.ts`, source });
    }
  },
};

// A build of its own, since sharing chunks with it would split the CLI's bundle.
export const library: UserConfig = {
  plugins: [declarations],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/library',
    target: 'node20',
    license: true,
    rolldownOptions: { input: LIBRARIES, output: { chunkFileNames: '[name]-[hash].js' } },
  },
};
