import type { Account, Cue, Evidence } from '../../../core/witness/stage';
import { type Line, type Prompt, type ScriptedCall, startModel, type ToolResult } from '../scripted-model';
import { startClaude } from './claude';
import { startCodex } from './codex';
import { OPENING, type Session, type Surroundings } from './session';

const SESSIONS = { 'claude-code': startClaude, codex: startCodex };

interface Play extends Omit<Surroundings, 'modelUrl'> {
  /** Takes the next cue, if one is left. */
  next(): Cue | undefined;
  /** Called once for each cue taken. */
  report(evidence: Evidence): void;
}

interface Take {
  readonly id: string;
  readonly calls: ScriptedCall[];
  readonly strike: ReturnType<Surroundings['scenery']['set']>;
}

/**
 * Plays cues in one start of the agent, until none is left, one has changed what the agent loads, or the agent stops.
 * Returns why it could play none, if so.
 */
export async function play({ stage, scenery, backstage, next, report }: Play): Promise<Account | undefined> {
  let take: Take | undefined;
  let taken = 0;
  let finish = (_?: Account): void => {};
  const finished = new Promise<Account | undefined>((resolve) => {
    finish = resolve;
  });
  const silence = `The agent gave no answer within ${stage.patienceMs / 1000} s.`;
  const watchdog = setTimeout(() => finish({ course: 'lost', output: silence }), stage.patienceMs);

  /** Returns whether the agent may go on. */
  const settle = async (result: ToolResult | undefined, otherwise: Account): Promise<boolean> => {
    if (!take) return true;
    const { id, strike } = take;
    take = undefined;
    const account = (await session.accountOf(id, result)) ?? otherwise;
    const { changed, needsRestart } = strike();
    report({ ...account, changed, lacked: [...backstage.lacked] });
    return !needsRestart;
  };

  let isOver = false;
  const lineFor = async (prompt: Prompt): Promise<Line> => {
    watchdog.refresh();
    if (take?.calls.length) return take.calls.shift();
    const mayGoOn = await settle(take && prompt.results.get(take.id), {
      course: 'lost',
      output: 'The agent gave no result.',
    });
    const cue = mayGoOn && !isOver ? next() : undefined;
    if (!cue) {
      finish();
      // The turn is left open, so that no Stop hook runs the project's tests.
      return new Promise(() => {});
    }
    const id = `toolu_cue_${++taken}`;
    const strike = scenery.set(cue);
    backstage.lacked.clear();
    take = { id, strike, calls: session.callsFor(cue, id, prompt) };
    if (take.calls.length > 0) return take.calls.shift();
    await settle(undefined, { course: 'lost', output: `The scripted model cannot make a ${cue.call.tool} call.` });
    return lineFor(prompt);
  };

  const model = await startModel((prompt) => {
    if (prompt.tools.length > 0 && prompt.said.some((text) => text.trim() === OPENING)) return lineFor(prompt);
    backstage.lacked.add('a model');
    return undefined;
  });
  const session: Session = SESSIONS[stage.agent]({ stage, scenery, backstage, modelUrl: model.url });
  const ending = await Promise.race([finished, session.over]);
  isOver = true;
  clearTimeout(watchdog);
  await session.stop();
  model.close();
  if (ending) await settle(undefined, ending);
  return taken === 0 ? ending : undefined;
}
