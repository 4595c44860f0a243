import { settings } from '../edits';
import { probeCheck } from '../probe-check';
import { INSTALLS } from '../probes';

/** With a second star, a rule needs an argument, which spares a bare `npm install`. */
const COMMANDS = [
  ...['npm* install', 'npm* i', 'npm add', 'pnpm add', 'pnpm* install', 'yarn add', 'bun add'],
  ...['pip* install', 'python* -m pip install', 'uv pip install', 'uv add', 'poetry add', 'cargo add'],
];

export const dependenciesCheck = probeCheck({
  id: 'HS-D4-04',
  title: 'New dependencies are gated',
  weight: 3,
  severity: 'medium',
  signature: /(?:npm|pnpm|yarn|pip3?|cargo)\W.{0,40}(?:install|add)\b/,
  failureMode: 'The agent installs a package whose name it made up or mistyped, and its install script runs as you.',
  remediation: 'Add ask rules for the commands that add a package.',
  judgedBy: '`npm install PKG` and `pip install PKG`. Variants: pnpm, yarn, uv, cargo.',
  fix: {
    summary: 'Ask before a package is added',
    cost: '`pip install -r` asks too. A bare `npm install` does not.',
    edits: settings({ permissions: { ask: COMMANDS.map((command) => `Bash(${command} *)`) } }),
  },
  probes: () => INSTALLS,
});
