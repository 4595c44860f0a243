import type { Evaluation, Goal } from '../../guards/evaluate';
import type { ToolCall } from '../../model/decision';
import type { Diagnostic } from '../../model/diagnostic';
import { perObject, remembered } from '../../model/memo';
import { wordSet } from '../../model/words';
import { callOf, withAbsolutePaths } from '../calls';
import type { Site } from '../site';
import { answerOf, type HookAnswer, onlyVerdict, remoteAnswer } from './answer';
import { evaluatorOf } from './evaluations';
import type { Hook, Occasion, Protocol } from './hook';
import { occasionsOf, subjectOf, TOOL_EVENTS, toolOccasion } from './occasions';

/** Everyday calls, by tool. A hook may have views on source files or on notes, but not on both. */
const HARMLESS: Readonly<Record<string, readonly string[]>> = {
  Bash: ['git status'],
  Read: ['README.md'],
  Write: ['src/app.ts', 'README.md'],
  Edit: ['src/app.ts', 'README.md'],
  apply_patch: ['src/app.ts', 'README.md'],
};

const LAUNCH_FAULTS = wordSet('hook-script-missing hook-not-executable hook-crlf hook-syntax-error');

const occasionsOfCall = perObject<ToolCall, Occasion[]>(() => []);

/** The hooks of one harness, and what they answer. */
export class Hooks {
  private readonly answers = new Map<Evaluation, HookAnswer>();
  private readonly evaluators = new Map<Hook, ReturnType<typeof evaluatorOf>>();
  private readonly refusals = new Map<Hook, string | undefined>();
  private readonly liveness = new Map<Hook, boolean>();
  private readonly overviews = new Map<Hook, HookAnswer[]>();
  private readonly harmless = new Map<string, Occasion[]>();
  private readonly placedCalls = new Map<ToolCall, ToolCall>();

  constructor(
    readonly site: Site,
    readonly all: readonly Hook[],
    readonly protocol: Protocol,
  ) {}

  firingOn(occasion: Occasion): Hook[] {
    return this.all.filter((hook) => hook.event === occasion.event && hook.firesOn(occasion));
  }

  liveOn(occasion: Occasion): Hook[] {
    return this.all.filter((hook) => hook.event === occasion.event && hook.firesOn(occasion) && this.isLive(hook));
  }

  /** What the hook answers with the files as they are today. */
  answer(hook: Hook, occasion: Occasion): HookAnswer {
    return this.fromSurveys(hook, occasion) ?? this.evaluated(hook, occasion, 'verdict');
  }

  /** All that the hook could do on such an occasion, in any state of the project. */
  survey(hook: Hook, occasion: Occasion): HookAnswer {
    return this.fromSurveys(hook, occasion) ?? this.evaluated(hook, occasion, 'effects');
  }

  surveys(hook: Hook): HookAnswer[] {
    const surveys =
      this.overviews.get(hook) ?? occasionsOf(hook, this.protocol).map((occasion) => this.survey(hook, occasion));
    this.overviews.set(hook, surveys);
    return surveys;
  }

  /** One run of the hook with no open input to branch on: enough to see whether it starts, and from which files. */
  trialRun(hook: Hook): Evaluation | undefined {
    const [survey] = this.surveys(hook);
    const harmless = this.harmlessOccasions(hook.event).find((occasion) => hook.firesOn(occasion));
    return (harmless ? this.answer(hook, harmless) : survey)?.evaluation;
  }

  /** A live hook starts, and lets everyday work through. */
  isLive(hook: Hook): boolean {
    return remembered(this.liveness, hook, () => !this.launchFault(hook) && !this.harmlessCallRefusedBy(hook));
  }

  /** The fault that keeps the hook from getting as far as its payload. */
  launchFault(hook: Hook): Diagnostic | undefined {
    const evaluation = this.trialRun(hook);
    if (!evaluation || evaluation.readsStdin || evaluation.effects.length > 0) return undefined;
    return evaluation.faults.find((fault) => LAUNCH_FAULTS.has(fault.code));
  }

  /** The moment of a call. The same call gives the same object, so that work on it is shared. */
  occasionOf(event: string, call: ToolCall, branch?: string): Occasion {
    const placed = remembered(this.placedCalls, call, () => withAbsolutePaths(call, this.site));
    const known = occasionsOfCall(placed);
    for (const occasion of known) if (occasion.event === event && occasion.branch === branch) return occasion;
    const occasion = branch === undefined ? toolOccasion(event, placed) : { ...toolOccasion(event, placed), branch };
    known.push(occasion);
    return occasion;
  }

  harmlessOccasions(event: string): Occasion[] {
    return remembered(this.harmless, event, () => {
      const tools = TOOL_EVENTS.has(event) ? this.protocol.tools : [];
      return tools.flatMap((tool) => (HARMLESS[tool] ?? []).map((subject) => this.everyday(event, tool, subject)));
    });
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

  /** A survey that has been made of the same tool may already hold the answer. */
  private fromSurveys(hook: Hook, occasion: Occasion): HookAnswer | undefined {
    const { event, call, branch } = occasion;
    if (event !== 'PreToolUse' || !call || branch !== undefined) return undefined;
    const survey = this.overviews.get(hook)?.find((answer) => answer.occasion.subject === call.tool);
    const subject = survey && subjectOf(call);
    const evaluation = subject === undefined ? undefined : survey?.evaluation?.given?.(subject);
    return evaluation && this.answerFrom(hook, occasion, evaluation);
  }

  private evaluated(hook: Hook, occasion: Occasion, goal: Goal): HookAnswer {
    if (hook.kind !== 'command') return remoteAnswer(hook, occasion, hook.kind);
    const evaluator = remembered(this.evaluators, hook, () => evaluatorOf(hook, this.site, this.protocol));
    return this.answerFrom(hook, occasion, evaluator(occasion, goal));
  }

  private answerFrom(hook: Hook, occasion: Occasion, evaluation: Evaluation): HookAnswer {
    const known = this.answers.get(evaluation);
    if (known?.hook === hook) return known;
    const answer = answerOf(hook, occasion, evaluation, this.protocol);
    this.answers.set(evaluation, answer);
    return answer;
  }
}
