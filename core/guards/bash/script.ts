import { basename } from 'pathe';
import type { Statement } from 'unbash';
import { Disk } from '../disk';
import type { Process } from '../process';
import { isKnownCode, loadScript, runScript } from '../programs/scripts';
import type { Status } from '../unknown';
import { applyOptions } from './builtins';
import { runStatements, runToEnd } from './execute';
import { parseShell } from './parse';
import { type ScriptSource, Shell, ShellAbort } from './shell';
import { Variables } from './variables';

const SYNTAX_ERROR = 2;
const NOT_FOUND = 127;
/** Constructs left open, which every shell rejects. Any other complaint may be a limit of the parser. */
const PLAIN_SYNTAX_ERROR = /^expected '(then|fi|do|done|esac|\})'|^unterminated (single|double)/;

/** The `bash` and `sh` programs. */
export function runShell(process: Process): Status {
  const { run, cwd, stdin, stdout, stderr } = process;
  const [program = 'sh', ...args] = process.argv.filter(
    (argument, index) => index === 0 || !/^--(login|noprofile|norc)$/.test(argument),
  );
  const posix = /^(sh|dash)$/.test(basename(program));
  const start = (source: ScriptSource, name: string, rest: readonly string[]): Shell =>
    new Shell(run, new Variables(process.env), source, name, rest, posix, cwd, stdin, stdout, stderr);
  const inline: ScriptSource = { ...run.inline(), path: '' };
  const launcher = start(inline, program, []);
  const [first, ...rest] = applyOptions(launcher, args) ?? [];
  const flags = args.slice(0, first === undefined ? undefined : args.length - rest.length - 1).join('');
  if (/^-\w*n/.test(flags)) return 0;

  if (/-\w*[cs]/.test(flags) || first === undefined) {
    const fromStdin = !/-\w*c/.test(flags);
    const shell = fromStdin
      ? start(inline, program, first === undefined ? [] : [first, ...rest])
      : start(inline, rest[0] ?? program, rest.slice(1));
    shell.options = launcher.options;
    return runToEnd(shell, () => runText(shell, fromStdin ? stdin.readAll() : (first ?? '')));
  }
  const script = loadScript(process, first);
  // dash exits 2 for a missing script, and so blocks; bash does not.
  if (!script) return posix ? SYNTAX_ERROR : NOT_FOUND;
  const shell = start({ locate: (offset) => script.locate(offset), path: first }, first, rest);
  shell.options = launcher.options;
  return runScript(process, script, () => runToEnd(shell, () => runCode(shell, script.text)));
}

/** Runs text in the current shell, as `eval` and traps do. */
export function runText(shell: Shell, text: string): Status {
  return shell.run.within(shell.run.inline(), () => {
    const { source } = shell;
    shell.source = { ...shell.run.inline(), path: source.path };
    const status = isKnownCode(shell.run, text) ? runCode(shell, text) : 0;
    shell.source = source;
    return status;
  });
}

export function sourceFile(shell: Shell, file: string, args: readonly string[]): Status {
  const { run, source, args: outerArgs } = shell;
  const script = loadScript(shell, file);
  if (!script) {
    if (shell.posix) throw new ShellAbort(SYNTAX_ERROR);
    return 1;
  }
  if (!isKnownCode(run, script.text)) {
    run.record({ kind: 'read', path: Disk.resolve(shell.cwd, file) });
    return 0;
  }
  shell.source = { locate: (offset) => script.locate(offset), path: file };
  if (args.length > 0) shell.args = args;
  const status = runScript(shell, script, () => runCode(shell, script.text));
  shell.source = source;
  if (args.length > 0) shell.args = outerArgs;
  if (shell.jump?.kind === 'return') shell.jump = undefined;
  return status;
}

function runCode(shell: Shell, text: string): Status {
  const { run } = shell;
  const { commands, errors } = parseShell(text);
  const carriageReturn = text.indexOf('\r\n');
  if (carriageReturn >= 0) {
    run.offset = carriageReturn;
    run.fault(
      'hook-crlf',
      'This shell script has CRLF line endings, so each line ends in a stray character. Save it with LF endings.',
    );
  }
  const error = errors?.[0];
  if (!error) return runStatements(shell, commands);

  // A shell runs the commands before the faulty one.
  const faulty = commands.findLastIndex((command) => command.pos <= error.pos);
  const status = runStatements(shell, wholeLinesBefore(commands, faulty, text));
  if (shell.jump) return status;
  run.offset = Math.min(error.pos, text.trimEnd().length);
  if (!PLAIN_SYNTAX_ERROR.test(error.message)) run.giveUp(`we cannot parse this shell code (${error.message})`);
  shell.stderr.write('syntax error\n');
  run.fault(
    'hook-syntax-error',
    `Shell syntax error (${error.message}): the script stops here with exit 2. Mend it, and check with \`bash -n\`.`,
  );
  throw new ShellAbort(SYNTAX_ERROR);
}

function wholeLinesBefore(commands: readonly Statement[], index: number, text: string): readonly Statement[] {
  const lineStart = text.lastIndexOf('\n', commands[index]?.pos ?? 0);
  return commands.filter((command) => command.end <= lineStart);
}
