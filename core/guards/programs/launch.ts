import { baseName } from '../../model/paths';
import { testStatus } from '../bash/conditions';
import { runShell } from '../bash/script';
import { runJavaScript } from '../js/program';
import { failsOnMac, isMissingOnMac } from '../macos';
import { anyUncertain, complain, type Process, type Program } from '../process';
import { runPython } from '../python/program';
import { isUncertain, type Status } from '../unknown';
import { awk } from './awk/program';
import { executeFile, NOT_FOUND, SYSTEM_BASH } from './executable';
import { FILE_TOOLS } from './file-tools';
import { withOptionsChecked } from './foreign-options';
import { git } from './git';
import { grep } from './grep';
import { locateProgram } from './installed';
import { jq } from './jq/program';
import { connect, download } from './network';
import { echoText, formatText } from './printing';
import { sed } from './sed/program';
import { TEXT_TOOLS } from './text-tools';
import { date, sleep } from './time';
import { runUnmodelled } from './unmodelled';
import { WRAPPERS } from './wrappers';

const INSTALLED_PROGRAM = /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/|\/(?:node_modules\/\.bin|\.?venv\/bin)\//;
const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|uv|bash)$/;

/** These hand uncertain text on as it is, or else say so. */
const KEEPS_TEXT_EXACT = /^(?:[ef]?grep|jq|cat|echo|printf|test|env|(?:ba|da|\/bin\/ba)?sh|python[\d.]*|node)$/;

function printing(text: (process: Process) => string): Program {
  return (process) => {
    process.stdout.write(text(process));
    return 0;
  };
}

function unknowable(what: string): Program {
  return printing(({ run }) => `${run.unknownToken(what)}\n`);
}

function which(process: Process): Status {
  const path = locateProgram(process, process.argv.at(-1) ?? '');
  if (path) process.stdout.write(`${path}\n`);
  return Number(path === undefined);
}

let programs: ReadonlyMap<string, Program> | undefined;

/** Built on first use, because the interpreters and this table import each other. */
function programNamed(name: string): Program | undefined {
  programs ??= new Map(
    Object.entries<Program>({
      ...TEXT_TOOLS,
      ...FILE_TOOLS,
      ...WRAPPERS,
      grep,
      egrep: grep,
      fgrep: grep,
      jq,
      git,
      which,
      bash: runShell,
      [SYSTEM_BASH]: runShell,
      sh: runShell,
      dash: runShell,
      curl: download,
      wget: download,
      nc: connect,
      ncat: connect,
      echo: printing(({ argv }) => echoText(argv.slice(1), false)),
      printf: printing(({ run, argv }) => formatText(run, argv.slice(1))),
      test: (process) => testStatus(process, process.argv.slice(1)),
      true: () => 0,
      false: () => 1,
      sleep,
      date,
      uname: unknowable('the kind of system'),
      hostname: unknowable('the host name'),
      whoami: unknowable('the user name'),
      id: unknowable('the user id'),
      uuidgen: unknowable('a random id'),
    }).map(([tool, program]) => [tool, withOptionsChecked(tool, program)]),
  );
  return programs.get(name) ?? interpreterNamed(name);
}

/** These stay out of the table, so that only a harness which needs one loads it. */
function interpreterNamed(name: string): Program | undefined {
  if (name.includes('/')) return undefined;
  if (name === 'sed') return sed;
  if (/^[gm]?awk$/.test(name)) return awk;
  if (/^python[\d.]*$/.test(name)) return runPython;
  return /^(?:node|tsx|ts-node|bun)$/.test(name) ? runJavaScript : undefined;
}

/** Starts a program, as the system's `exec` would. */
export function launch(process: Process): Status {
  const command = process.argv[0] ?? '';
  const program = programNamed(command);
  if (isMissingOnMac(process.run, command))
    failsOnMac(process.run, `macOS has no \`${command}\``, 'Do without it, or install coreutils.');
  if (program) return KEEPS_TEXT_EXACT.test(command) ? program(process) : loosely(program, process);
  if (command === '' || command.includes('\r')) return complain(process, NOT_FOUND);
  if (!command.includes('/')) return runUnmodelled(process);
  const args = process.argv.slice(1);
  const name = baseName(command);
  if (INSTALLED_PROGRAM.test(command) || INTERPRETER.test(name)) {
    const ownScript = process.run.world.files.stat(command) && !programNamed(name) && command.startsWith('/usr/local/');
    if (!ownScript) return launch({ ...process, argv: [name, ...args] });
  }
  return isUncertain(command) && process.run.disk.presence(command) !== 'file'
    ? runUnmodelled(process)
    : executeFile(process, command, args);
}

/** Any other tool may let a hole through where it would have changed the text, as `xargs` drops quotes. */
function loosely(program: Program, process: Process): Status {
  const { run, argv, stdin } = process;
  const input = stdin.remaining;
  const status = program(process);
  run.inexact ||= anyUncertain(argv) || (stdin.remaining !== input && isUncertain(input));
  return status;
}
