import { Command, CommanderError } from 'commander';
import { InputError } from '../../core/model/errors';
import { RUBRIC_VERSION } from '../../core/model/rubric';
import { redact } from '../../core/redact';
import { plain } from '../../core/report/terminal';
import { name, version } from '../../package.json';
import { thisMachine } from '../files/machine';
import { withFullFlags } from './abbreviations';
import { addAgents } from './agents';
import { addClaims } from './claims';
import { addCompare } from './compare';
import { addDiff } from './diff';
import { addExplain } from './explain';
import { addFleet } from './fleet';
import { addHarden } from './harden';
import { addHistory } from './history';
import { addMcp } from './mcp';
import { EXIT_UNUSABLE } from './options';
import { addScan } from './scan';
import { addServe } from './serve';
import { addSkills } from './skills';
import { addTrace } from './trace';
import { addTry } from './try';
import { addVerify } from './verify';

const EXAMPLES = `
Examples:
  ${name} serve                               every harness on this machine, in a browser
  ${name} scan ~/.claude                      grade your user harness
  ${name} scan . --min-grade C                gate a repository in CI
  ${name} try 'Bash(git push origin main)'    would this run here?
  ${name} history --since 7d                  what changed this week?
  ${name} explain HS-D4-01`;

const program = new Command(name)
  .description('Grade Claude Code and Codex harnesses by deciding tool calls the way the agent does.')
  .version(`${name} ${version} (rubric ${RUBRIC_VERSION})`, '--version')
  .addHelpText('after', EXAMPLES)
  .showHelpAfterError()
  .exitOverride();
const COMMANDS = Object.entries({
  serve: addServe,
  scan: addScan,
  fleet: addFleet,
  diff: addDiff,
  try: addTry,
  harden: addHarden,
  claims: addClaims,
  history: addHistory,
  explain: addExplain,
  agents: addAgents,
  skills: addSkills,
  mcp: addMcp,
  verify: addVerify,
  compare: addCompare,
  trace: addTrace,
});
// Declaring the other commands would only slow the start.
const named = COMMANDS.filter(([command]) => command === process.argv[2]);
for (const [, add] of named.length > 0 ? named : COMMANDS) add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : EXIT_UNUSABLE),
);

// With all work done and written, this spares Node the taking apart of its heap.
process.once('beforeExit', () => process.exit());

async function run(): Promise<void> {
  await program.parseAsync(withFullFlags(program, process.argv.slice(2)), { from: 'user' });
}

run().catch((error: unknown) => {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = isHelp ? 0 : EXIT_UNUSABLE;
  if (error instanceof CommanderError) return;
  const message =
    error instanceof InputError ? error.message : `${String(error)}. This is a bug in ${name}; please report it.`;
  process.stderr.write(`error: ${plain(redact(message, thisMachine().home))}\n`);
});
