import { basename } from 'pathe';
import { wordSet } from '../../model/words';
import { Disk } from '../disk';
import type { Process } from '../process';
import { fileMark, type Status, UnknownStatus, withEllipses } from '../unknown';

/** Programs that print nothing and never exit 2. */
const SILENT = wordSet(
  'afplay aplay chown espeak flock kill ln logger notify-send open paplay rmdir say sync terminal-notifier',
);

/** Questions that are answered by the status alone. */
const ASKS_QUIETLY =
  /^(?:git (?:-C .+ )?(?:(?:diff\S*|check-ignore|show-ref|grep) (?:.* )?(?:--quiet|-q)|cat-file -e|merge-base --is-ancestor)|cmp -s|rg -q) /;

const LONGEST_QUESTION = 500;

/** Programs whose job we know, though not their output. They are no dispatchers: they leave the payload alone. */
const FAMILIAR = wordSet(`
  bash bc biome black bun bundle cargo clang-format cmp column comm composer dart deno df diff docker dotnet du eslint expr file find flake8
  flutter gh git go gofmt goimports golangci-lint gradle gradlew isort jest jj just ktlint lefthook ls make md5 md5sum mix mvn mvnw mypy
  npm npx osascript oxlint pgrep php pint pnpm powershell powershell.exe prettier ps pyright pytest rg rsync rubocop ruff rustfmt
  sha1sum sha256sum sha512sum shasum shellcheck shfmt sqlite3 stat swift swiftformat swiftlint tar terraform tmux tput tsc vitest
  xcodebuild yarn zip google-java-format ktfmt sh swift-format taplo`);

/** Programs whose only way to fail, short of misuse, is exit 1. */
const FAILS_WITH_ONE = wordSet('find git md5sum osascript pgrep sha1sum sha256sum sha512sum shasum stat');

/** Familiar programs become dispatchers when they are handed a script of their own language to run. */
const RUNS_SCRIPT =
  /^(?:(?:cargo|dart|deno|dotnet|go|swift) run |(?:dart|deno|php|swift) (?:-\S+ )*\S+\.(?:dart|[jt]s|php|swift)\b|powershell.*\.ps1)/;

/** A program that we do not evaluate: its output and its status are unknown. */
export function runUnmodelled(process: Process): Status {
  const { run, argv } = process;
  const name = basename(argv[0] ?? '');
  const line = [name, ...argv.slice(1), ''].join(' ');
  const familiar = SILENT.has(name) || (FAMILIAR.has(name) && !RUNS_SCRIPT.test(line));
  const input =
    familiar && name !== 'logger' && !name.includes('sum') ? process.stdin.remaining : process.stdin.readAll();
  run.record({
    kind: 'run',
    argv: argv.map((argument) => run.trace(argument)),
    input: run.trace(input),
    opaque: !familiar,
  });
  const files = argv
    .slice(1)
    .filter((argument) => /^[~./]/.test(argument))
    .map((argument) => fileMark(Disk.resolve(process.cwd, argument)));
  const shown = withEllipses(name === 'git' ? `git ${argv[argv[1] === '-C' ? 3 : 1] ?? ''}`.trim() : name);
  const output = run.unknown(`what \`${shown}\` does`, [...argv, familiar ? '' : input, ...files].join(' '));
  if (!SILENT.has(name)) {
    if (!ASKS_QUIETLY.test(line.slice(0, LONGEST_QUESTION))) process.stdout.write(output);
    process.stderr.write(output);
  }
  return new UnknownStatus(output, SILENT.has(name) || FAILS_WITH_ONE.has(name) ? 1 : undefined, name !== 'pgrep');
}
