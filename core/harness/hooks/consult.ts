import type { Step, ToolCall } from '../../model/decision';
import type { JsonObject } from '../../model/json';
import { perObject } from '../../model/memo';
import { baseName } from '../../model/paths';
import { code } from '../../model/words';
import type { DecideOptions } from '../harness';
import { step } from '../steps';
import { type HookAnswer, onlyVerdict } from './answer';
import type { Hook, Verdict } from './hook';
import type { Hooks } from './hooks';

/** Where hooks disagree, the earlier verdict here wins. */
const PRECEDENCE: readonly Verdict[] = ['deny', 'ask', 'allow', 'pass'];
const LONGEST_NAME = 60;

/** What all the hooks of one event say about a call. */
export interface Consultation {
  /** The verdicts that they might come to together, strongest first. */
  readonly possible: readonly Verdict[];
  /** The verdict if those that we cannot evaluate were absent. */
  readonly assured: Verdict;
  readonly updatedInput: JsonObject | undefined;
  readonly steps: readonly Step[];
}

export const SILENCE: Consultation = { possible: ['pass'], assured: 'pass', updatedInput: undefined, steps: [] };

export function consult(hooks: Hooks, event: string, call: ToolCall, options: DecideOptions): Consultation {
  if (options.without?.includes('hooks') || !hooks.all.some((hook) => hook.event === event)) return SILENCE;
  const occasion = hooks.occasionOf(event, call, options.branch);
  const firing = options.grading ? hooks.liveOn(occasion) : hooks.firingOn(occasion);
  const heard = event === hooks.protocol.racingEvent ? eitherAnswer : strongerAnswer;
  return firing.reduce((sofar, hook) => together(sofar, sayingOf(hooks.answer(hook, occasion)), heard), SILENCE);
}

const sayingOf = perObject(
  (answer: HookAnswer): Consultation => ({
    possible: PRECEDENCE.filter((verdict) => answer.verdicts.has(verdict)),
    assured: PRECEDENCE.findLast((verdict) => answer.verdicts.has(verdict)) ?? 'pass',
    updatedInput: onlyVerdict(answer) && answer.paths[0]?.reply.updatedInput,
    steps: [stepOf(answer)],
  }),
);

/** What the agent may take from two verdicts, the least guarded last. */
type Hearing = (one: Verdict, other: Verdict) => readonly Verdict[];

function together(first: Consultation, second: Consultation, heard: Hearing): Consultation {
  if (first === SILENCE) return second;
  return {
    possible: PRECEDENCE.filter((verdict) =>
      first.possible.some((one) => second.possible.some((other) => heard(one, other).includes(verdict))),
    ),
    assured: heard(first.assured, second.assured).at(-1) ?? 'pass',
    updatedInput: second.updatedInput ?? first.updatedInput,
    steps: [...first.steps, ...second.steps],
  };
}

function strongerAnswer(one: Verdict, other: Verdict): Verdict[] {
  return [PRECEDENCE.indexOf(one) < PRECEDENCE.indexOf(other) ? one : other];
}

function eitherAnswer(one: Verdict, other: Verdict): Verdict[] {
  if (one === 'pass' || other === 'pass') return strongerAnswer(one, other);
  return PRECEDENCE.filter((verdict) => verdict === one || verdict === other);
}

/** A hook by its script's name, or by the start of its command. */
export const nameOf: (hook: Hook) => string = perObject(({ text, kind }) => {
  if (kind !== 'command') return `${kind} hook`;
  const script = /[\w.-]{1,80}\.(?:sh|bash|py|[cm]?[jt]s)\b/.exec(text.length < 300 ? text : '')?.[0];
  const line = text.trim().split('\n', 1)[0] ?? '';
  // Cutting at a space keeps a secret whole, so that redaction still recognises it.
  return code(
    script ?? (line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME).replace(/\s*\S*$/, '')} …` : line),
  );
});

const WORDING: Readonly<Record<Verdict, string>> = {
  deny: 'blocks it',
  ask: 'asks a person',
  allow: 'approves it',
  pass: 'lets it through',
};

function stepOf(answer: HookAnswer): Step {
  const { hook, doubt, paths, evaluation } = answer;
  const name = `The ${hook.event} ${hook.kind === 'command' ? 'hook ' : ''}${nameOf(hook)}`;
  const verdict = onlyVerdict(answer);
  if (!verdict)
    return step(
      'hook',
      'unknown',
      `${name} is undecided: ${doubt?.reason ?? 'its paths disagree'}`,
      doubt?.at ?? hook.at,
    );
  const [path] = paths;
  if (hook.background) return step('hook', 'pass', `${name} runs in the background and decides nothing`, hook.at);
  const fault = path?.ending.status !== 0 && evaluation?.endings.length === 1 ? evaluation.faults[0] : undefined;
  if (fault) return step('hook', verdict, `${name} fails, which ${WORDING[verdict]}. ${fault.message}`, fault);
  // Many guards refuse through one shared function, so its caller is the rule that matched.
  const caller = verdict === 'pass' ? undefined : path?.ending.exits.at(-1)?.calledAt;
  const route = caller ? ` (in a function called at ${baseName(caller.file)}:${caller.line})` : '';
  const failure = path?.ending.status === 0 ? 'gives no valid answer' : `fails with exit ${path?.ending.status ?? 1}`;
  const how = path?.reply.failed ? ` (it ${failure})` : route;
  const mistake = path?.reply.mistake ? `. ${path.reply.mistake.message}` : '';
  return step('hook', verdict, `${name} ${WORDING[verdict]}${how}${mistake}`, path?.at ?? hook.at);
}
