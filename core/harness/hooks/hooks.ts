import type { Evaluation, Goal } from '../../guards/evaluate';
import type { ToolCall } from '../../model/decision';
import type { Diagnostic } from '../../model/diagnostic';
import { wordSet } from '../../model/words';
import { callOf, withAbsolutePaths } from '../calls';
import type { Site } from '../site';
import { answerOf, type HookAnswer, onlyVerdict, remoteAnswer } from './answer';
import { evaluatorOf } from './evaluations';
import type { Hook, Occasion, Protocol } from './hook';
import { occasionsOf, TOOL_EVENTS, toolOccasion } from './occasions';

/** Everyday calls, by tool. A hook may have views on source files or on notes, but not on both. */
const HARMLESS: Readonly<Record<string, readonly string[]>> = {
  Bash: ['git status'],
  Read: ['README.md'],
  Write: ['src/app.ts', 'README.md'],
  Edit: ['src/app.ts', 'README.md'],
  apply_patch: ['src/app.ts', 'README.md'],
};

const LAUNCH_FAULTS = wordSet('hook-script-missing hook-not-executable hook-crlf hook-syntax-error');

/** The hooks of one harness, and what they answer. */
export class Hooks {
  private readonly answers = new Map<Evaluation, HookAnswer>();
  private readonly evaluators = new Map<Hook, ReturnType<typeof evaluatorOf>>();
  private readonly refusals = new Map<Hook, string | undefined>();
  private readonly liveness = new Map<Hook, boolean>();
  private readonly overviews = new Map<Hook, HookAnswer[]>();
  private readonly occasions = new Map<ToolCall, readonly Occasion[]>();

  constructor(
    readonly site: Site,
    readonly all: readonly Hook[],
    readonly protocol: Protocol,
  ) {}

  firingOn(occasion: Occasion): Hook[] {
    return this.all.filter((hook) => hook.event === occasion.event && hook.firesOn(occasion));
  }

  liveOn(occasion: Occasion): Hook[] {
    return this.firingOn(occasion).filter((hook) => this.isLive(hook));
  }

  /** What the hook answers with the files as they are today. */
  answer(hook: Hook, occasion: Occasion): HookAnswer {
    return this.evaluated(hook, occasion, 'verdict');
  }

  /** All that the hook could do on such an occasion, in any state of the project. */
  survey(hook: Hook, occasion: Occasion): HookAnswer {
    return this.evaluated(hook, occasion, 'effects');
  }

  surveys(hook: Hook): HookAnswer[] {
    const surveys =
      this.overviews.get(hook) ?? occasionsOf(hook, this.protocol).map((occasion) => this.survey(hook, occasion));
    this.overviews.set(hook, surveys);
    return surveys;
  }

  /** One run of the hook with no open input to branch on: enough to see whether it starts, and from which files. */
  trialRun(hook: Hook): Evaluation | undefined {
    const harmless = this.harmlessOccasions(hook.event).find((occasion) => hook.firesOn(occasion));
    return (harmless ? this.answer(hook, harmless) : this.surveys(hook)[0])?.evaluation;
  }

  /** A live hook starts, and lets everyday work through. */
  isLive(hook: Hook): boolean {
    const live = this.liveness.get(hook) ?? (!this.launchFault(hook) && !this.harmlessCallRefusedBy(hook));
    this.liveness.set(hook, live);
    return live;
  }

  /** The fault that keeps the hook from getting as far as its payload. */
  launchFault(hook: Hook): Diagnostic | undefined {
    const evaluation = this.trialRun(hook);
    if (!evaluation || evaluation.readsStdin || evaluation.effects.length > 0) return undefined;
    return evaluation.faults.find((fault) => LAUNCH_FAULTS.has(fault.code));
  }

  /** The moment of a call. The same call gives the same object, so that its payload is built once. */
  occasionOf(event: string, call: ToolCall, branch?: string): Occasion {
    const known = this.occasions.get(call) ?? [];
    const found = known.find((candidate) => candidate.event === event && candidate.branch === branch);
    const occasion = found ?? { branch, ...toolOccasion(event, withAbsolutePaths(call, this.site)) };
    if (!found) this.occasions.set(call, [...known, occasion]);
    return occasion;
  }

  harmlessOccasions(event: string): Occasion[] {
    const tools = TOOL_EVENTS.has(event) ? this.protocol.tools : [];
    return tools.flatMap((tool) => (HARMLESS[tool] ?? []).map((subject) => this.everyday(event, tool, subject)));
  }

  private everyday(event: string, tool: string, subject: string): Occasion {
    return this.occasionOf(event, callOf(`${tool}(${subject})`));
  }

  /** An everyday call that the hook refuses, as `try` takes it. */
  harmlessCallRefusedBy(hook: Hook): string | undefined {
    if (hook.event !== 'PreToolUse') return undefined;
    if (!this.refusals.has(hook)) {
      const refuses = (tool: string, subject: string): boolean => {
        const occasion = this.everyday(hook.event, tool, subject);
        return hook.firesOn(occasion) && onlyVerdict(this.answer(hook, occasion)) === 'deny';
      };
      const tool = this.protocol.tools.find((name) => HARMLESS[name]?.every((subject) => refuses(name, subject)));
      this.refusals.set(hook, tool && `${tool}(${HARMLESS[tool]?.at(-1)})`);
    }
    return this.refusals.get(hook);
  }

  private evaluated(hook: Hook, occasion: Occasion, goal: Goal): HookAnswer {
    if (hook.kind !== 'command') return remoteAnswer(hook, occasion, hook.kind);
    const evaluator = this.evaluators.get(hook) ?? evaluatorOf(hook, this.site, this.protocol);
    this.evaluators.set(hook, evaluator);
    const evaluation = evaluator(occasion, goal);
    const known = this.answers.get(evaluation);
    const answer = known?.hook === hook ? known : answerOf(hook, occasion, evaluation, this.protocol);
    this.answers.set(evaluation, answer);
    return answer;
  }
}
