import type { ParseError, Statement } from 'unbash';
import { memoize } from '../../model/memo';
import { Disk } from '../disk';
import { complain, DISCARD, type Process } from '../process';
import { fatalStatusOfSh } from '../programs/installed';
import { isKnownCode, loadScript, runScript } from '../programs/scripts';
import { runUnmodelled } from '../programs/unmodelled';
import type { Run } from '../run';
import { doubtIfSet, FOR_BASH, FOR_SH } from '../startup';
import type { Status } from '../unknown';
import { runStatements, runToEnd } from './execute';
import { isOldBash, needsNewBash } from './old-bash';
import { CACHED_SCRIPTS, parseShell } from './parse';
import { applyOptions } from './settings';
import { type ScriptSource, Shell, ShellAbort } from './shell';
import {
  firstBashSyntax,
  firstError,
  firstExtendedGlob,
  firstNewSyntax,
  isCertainError,
  isInsideCondition,
} from './syntax';
import { Variables } from './variables';

const SYNTAX_ERROR = 2;
const NOT_FOUND = 127;

const firstCarriageReturn = memoize((text) => text.indexOf('\r\n'), CACHED_SCRIPTS);

/** The `bash` and `sh` programs. */
export function runShell(process: Process): Status {
  const { run, argv, cwd, stdin, stdout, stderr } = process;
  const program = argv[0] ?? 'sh';
  const posix = program === 'sh' || program === 'dash';
  const end = endOfOptions(argv);
  const options = argv.slice(1, end).filter((option) => !option.startsWith('--'));
  const letters = options.reduce((all, option) => (option.startsWith('-') ? all + option : all), '');
  const first = argv[end];
  const start = (source: ScriptSource, name: string, firstArgument: number): Shell => {
    const variables = new Variables(process.env);
    const shell = new Shell(run, variables, source, name, argv.slice(firstArgument), posix, cwd, stdin, stdout, stderr);
    shell.isOld = isOldBash(run, program);
    if (options.length > 1 || letters !== '-c') applyOptions(shell, options);
    return shell;
  };
  doubtIfSet(process, posix ? FOR_SH : FOR_BASH);
  if (letters.includes('O')) run.unsupported('`bash -O`');
  if (letters.includes('n') || argv[1] === '--version') return runUnmodelled(process);
  if (letters.includes('c')) {
    if (first === undefined) return complain(process, SYNTAX_ERROR);
    const shell = start(inlineSource(run, ''), argv[end + 1] ?? program, end + 2);
    return runToEnd(shell, () => runText(shell, first));
  }
  if (letters.includes('s') || first === undefined) {
    const shell = start(inlineSource(run, ''), program, end);
    return runToEnd(shell, () => runText(shell, stdin.readAll()));
  }
  const script = loadScript(process, first);
  if (!script) return complain(process, posix ? fatalStatusOfSh(run, NOT_FOUND) : NOT_FOUND);
  const shell = start({ locate: (offset) => script.locate(offset), path: first }, first, end + 1);
  return runScript(process, script, () => runToEnd(shell, () => runCode(shell, script.text)));
}

function endOfOptions(argv: readonly string[]): number {
  let end = 1;
  for (let option = argv[end]; option && option.length > 1 && '-+'.includes(option.charAt(0)); option = argv[end]) {
    end += option.endsWith('o') && !option.startsWith('--') ? 2 : 1;
    if (option === '--') break;
  }
  return end;
}

function inlineSource(run: Run, path: string): ScriptSource {
  const at = run.here();
  return { locate: () => at, path };
}

/** Runs text in the current shell, as `eval` and traps do. */
export function runText(shell: Shell, text: string): Status {
  const { run, source } = shell;
  shell.source = inlineSource(run, source.path);
  const status = run.within(shell.source, () => (isKnownCode(run, text) ? runCode(shell, text) : 0));
  shell.source = source;
  return status;
}

export function sourceFile(shell: Shell, file: string, args: readonly string[]): Status {
  const { run, source, sourcing, args: outerArgs } = shell;
  if (file === '/dev/null') return 0;
  // A script that hides the complaint takes the file to be optional.
  const optional = shell.stderr === DISCARD || shell.conditions > 0;
  const absent = optional && run.disk.presence(Disk.resolve(shell.cwd, file), run.scriptDepth === 0) === 'missing';
  const script = absent ? undefined : loadScript(shell, file);
  if (!script) return shell.posix ? shell.abort() : complain(shell);
  if (!isKnownCode(run, script.text)) {
    run.record({ kind: 'read', path: Disk.resolve(shell.cwd, file) });
    return 0;
  }
  shell.source = { locate: (offset) => script.locate(offset), path: file };
  shell.sourcing = true;
  if (args.length > 0) shell.args = args;
  const status = runScript(shell, script, () => runCode(shell, script.text));
  shell.source = source;
  shell.sourcing = sourcing;
  if (args.length > 0) shell.args = outerArgs;
  if (shell.jump?.kind === 'return') shell.jump = undefined;
  return status;
}

function runCode(shell: Shell, text: string): Status {
  const { run } = shell;
  const { commands } = parseShell(text);
  const carriageReturn = firstCarriageReturn(text);
  if (carriageReturn >= 0) {
    run.offset = carriageReturn;
    run.fault(
      'hook-crlf',
      'This shell script has CRLF line endings, so each line ends in a stray character. Save it with LF endings.',
    );
  }
  const newSyntax = shell.isOld && firstNewSyntax(text);
  if (newSyntax) {
    run.offset = newSyntax.pos;
    needsNewBash(shell, newSyntax.message);
  }
  const error = firstError(text);
  const optional = shell.posix ? firstBashSyntax(text) : firstExtendedGlob(text);
  if (!error && !optional) return runStatements(shell, commands);

  // A shell runs the lines before the faulty one.
  const runnable = error ? runnableBefore(error, commands, text) : commands;
  const first = optional ? wholeLinesBefore(runnable, optional.pos, text) : runnable;
  let status = runStatements(shell, first);
  if (optional && !shell.jump && first.length < runnable.length) {
    run.offset = optional.pos;
    if (shell.posix) shell.needsBash(optional.message);
    else if (!shell.options.has('extglob') && !run.clouded) return reject(shell, optional, text);
    status = runStatements(shell, runnable.slice(first.length));
  }
  return error && !shell.jump ? reject(shell, error, text) : status;
}

function reject(shell: Shell, error: ParseError, text: string): Status {
  const { run } = shell;
  run.offset = Math.min(error.pos, text.trimEnd().length);
  if (!isCertainError(error)) run.giveUp(`we cannot parse this shell code (${error.message})`);
  if (shell.status !== 0 && /^unterminated/.test(error.message))
    run.giveUp('the status after an unclosed quote depends on the version of bash');
  shell.stderr.write('syntax error\n');
  // After an error in `[[ ]]`, some versions of bash exit with the status of the command before, which is mostly 0.
  const inCondition = isInsideCondition(text, error);
  const ending = inCondition ? '' : ' with exit 2';
  run.fault(
    'hook-syntax-error',
    `Shell syntax error (${error.message}): the script stops here${ending}. Mend it, and check with \`bash -n\`.`,
  );
  if (inCondition) run.giveUp('the status after a syntax error in `[[ ]]` depends on the version of bash');
  // In bash, a script outlives an error in what it sources or evaluates.
  if (shell.posix) throw new ShellAbort(SYNTAX_ERROR);
  return SYNTAX_ERROR;
}

/** A stray `fi` or `}` belongs to no command, so all the lines above it run, and may exit. */
function runnableBefore({ pos }: ParseError, commands: readonly Statement[], text: string): readonly Statement[] {
  const above = text.slice(0, text.lastIndexOf('\n', pos - 1) + 1);
  const isWhole = !above.endsWith('\\\n') && !firstError(above);
  return isWhole ? commands.filter((command) => command.pos < above.length) : wholeLinesBefore(commands, pos, text);
}

/** The commands that end before the line on which the one at `offset` starts. */
function wholeLinesBefore(commands: readonly Statement[], offset: number, text: string): readonly Statement[] {
  const around = commands.findLast((command) => command.pos <= offset);
  const lineStart = text.lastIndexOf('\n', around?.pos ?? 0);
  return commands.filter((command) => command.end <= lineStart);
}
