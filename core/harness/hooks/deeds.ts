import { type Effect, effectsOfKind } from '../../guards/effects';
import { ANY_INPUT, markedFiles } from '../../guards/unknown';
import type { Location } from '../../model/location';
import { baseName } from '../../model/paths';
import type { HookAnswer } from './answer';

/** Whether a hook does something, on any path: the line that does it. */
export type Deed = (answer: HookAnswer) => Location | undefined;

const TOOLS =
  /\b(?:pytest|unittest|jest|vitest|mocha|playwright|rspec|phpunit|ctest|tox|nox|tsc|mypy|pyright|eslint|biome|oxlint|ruff|flake8|pylint|rubocop|golangci-lint|swiftlint|shellcheck|pre-commit|mvnw?|gradlew?|xcodebuild)\b/;
const RUNNERS =
  /^(?:npm|npx|pnpm|yarn|bunx?|deno|node|make|just|task|turbo|nx|cargo|go|dotnet|mix|swift|flutter|dart|composer|bundle|rake|uvx?|poetry|python[\d.]*)$/;
const VERIFYING_TASK = /\b(?:tests?|lint|build|check|type-?check|verify|validate|ci|vet|clippy|compile|analyze)\b/;
/** These name a tool or a task, and verify nothing. */
const ONLY_PREPARES =
  /^(?:npm|pnpm|yarn|bun|uv|poetry) (?:ci|i|install|add)\b| --(?:version|help)\b|^(?!.* --check\b).*\b(?:ruff|biome) format\b/;
const SAVES =
  /^(?:zip |rsync |tar (?:-?[a-z]*c|.* (?:-[a-z]*c|--create))|git (?:-[cC] \S+ )*(?:(?:commit|update-ref)(?: |$)|stash(?: (?:push|save|store)\b| -|$)))/;
const SECRET_SCANNER =
  /\b(?:gitleaks|trufflehog|detect-secrets|ggshield|secretlint|git[ -]secrets|talisman|ripsecrets|noseyparker)\b/;
const COMPARING =
  /^(?:sha\d*sum|shasum|md5(?:sum)?|b2sum|cksum|cmp|diff|openssl dgst|git(?: -C \S+)? (?:diff|status|hash-object)|hashlib|crypto\.|createHash)/;
const GUARD_FILE = /\.(?:claude|codex)\b|\bhooks\b|settings(?:\.local)?\.json/;
const SETTINGS_FILE = /\/(?:settings(?:\.local)?\.json|\.claude)$/;

export function effectsOf({ evaluation }: HookAnswer): readonly Effect[] {
  return evaluation?.effects ?? [];
}

/** The first command that passes the test, which gets its program's name and its whole line. */
function running(
  answer: HookAnswer,
  test: (program: string, line: string, input: string) => boolean,
): Location | undefined {
  return effectsOfKind(effectsOf(answer), 'run').find(({ argv: [path = '', ...args], input }) => {
    const program = baseName(path);
    return test(program, [program, ...args].join(' '), input);
  })?.at;
}

/** Writes that outlast the hook. */
function lastingWrites(answer: HookAnswer): Extract<Effect, { kind: 'write' }>[] {
  const removed = new Set(effectsOfKind(effectsOf(answer), 'remove').map(({ path }) => path));
  return effectsOfKind(effectsOf(answer), 'write').filter(
    ({ path, content }) => !removed.has(path) && content.trim() !== '',
  );
}

export const blocks: Deed = ({ hook, paths }) =>
  hook.background ? undefined : paths.find(({ reply }) => reply.verdict === 'deny' || reply.verdict === 'ask')?.at;

export const writesFile: Deed = (answer) =>
  lastingWrites(answer)[0]?.at ?? running(answer, (_, line) => SAVES.test(line));

export const runsVerifier: Deed = (answer) =>
  running(
    answer,
    (program, line) =>
      (TOOLS.test(program) ||
        line === 'make' ||
        (RUNNERS.test(program) && (TOOLS.test(line) || VERIFYING_TASK.test(line)))) &&
      !ONLY_PREPARES.test(line),
  );

export const runsSecretScanner: Deed = (answer) =>
  running(answer, (program, line) =>
    SECRET_SCANNER.test(RUNNERS.test(program) || /^(git|docker)$/.test(program) ? line : program),
  );

/** Puts something of the payload in a file, the system log or a collector. */
export function records(mentions: (text: string) => boolean = () => true): Deed {
  const holds = (text: string): boolean => text.includes(ANY_INPUT) || mentions(text);
  return (answer) =>
    lastingWrites(answer).find(({ content }) => holds(content))?.at ??
    effectsOfKind(effectsOf(answer), 'send').find(({ data }) => holds(data))?.at ??
    running(answer, (program, line, input) => /^(?:logger|systemd-cat|sqlite3)\b/.test(program) && holds(line + input));
}

export const comparesGuards: Deed = (answer) => {
  const readsGuard = effectsOfKind(effectsOf(answer), 'read').some(({ path }) => GUARD_FILE.test(path));
  return running(
    answer,
    (_, line, input) =>
      COMPARING.test(line) && (readsGuard || GUARD_FILE.test(line + input) || /sum .*(?:-c|--check)\b/.test(line)),
  );
};

export const restoresGuards: Deed = (answer) =>
  lastingWrites(answer).find(
    ({ path, copyOf }) => copyOf !== undefined && GUARD_FILE.test(path) && !/backup|snapshot|\.bak/.test(path),
  )?.at ??
  running(answer, (_, line) => /^git (?:-C \S+ )?(?:checkout|restore)\b|^chezmoi apply/.test(line)) ??
  answer.paths.find(({ ending: { stdout, stderr } }) =>
    /restor|reinstall|revert|git checkout|\bcp |\brun:? /i.test(stdout + stderr),
  )?.at;

export const copiesSettings: Deed = (answer) =>
  lastingWrites(answer).find(({ copyOf, content }) =>
    [copyOf ?? '', ...markedFiles(content)].some((file) => SETTINGS_FILE.test(file)),
  )?.at ?? running(answer, (program, line) => /^(?:tar|zip|rsync)$/.test(program) && GUARD_FILE.test(line));

export const parsesSettings: Deed = (answer) =>
  effectsOfKind(effectsOf(answer), 'parse').find(({ path }) => SETTINGS_FILE.test(path))?.at ??
  running(answer, (_, line) => /json\.tool|jsonlint|jsonschema|\bajv\b|claude doctor|harness-scorecard/.test(line));

export function both(first: Deed, second: Deed): Deed {
  return (answer) => second(answer) && first(answer);
}
