import { hostname } from 'node:os';
import { json } from 'node:stream/consumers';
import type { Dispatch, Stage } from '../../../core/witness/stage';
import { run } from '../process';
import { startBackstage } from './backstage';
import { play } from './play';
import { Scenery } from './scenery';
import { environmentOf, lostWith } from './session';

// The first process in the sandbox. It reads a stage from its input, and prints a line of JSON for each thing it learns.

/** Past this, the hang is no trait of one call. */
const MOST_SILENCES = 3;

function dispatch(message: Dispatch): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

async function drive(stage: Stage): Promise<void> {
  const backstage = await startBackstage();
  const scenery = new Scenery(stage, backstage.port);
  const { command, cues, patienceMs } = stage;
  const asked = await run({
    command,
    args: ['--version'],
    env: environmentOf(stage),
    timeoutMs: patienceMs,
    graceMs: 0,
  });
  if (asked.cause === 'timeout')
    return dispatch({ failure: `The agent gave no answer within ${patienceMs / 1000} s.` });
  if (asked.code !== 0) return dispatch({ failure: lostWith(asked).output });
  dispatch({ version: /\d+\.\d+\.\d+[\w.-]{0,40}/.exec(asked.stdout)?.[0] ?? 'unknown' });

  let played = 0;
  let silences = 0;
  while (played < cues.length) {
    const obstacle = await play({
      ...{ stage, scenery, backstage },
      next: () => cues[played],
      report(evidence) {
        if (evidence.output.startsWith('The agent gave no answer')) silences++;
        dispatch({ cue: played++, evidence });
      },
    });
    if (obstacle?.course === 'unstarted')
      while (played < cues.length) dispatch({ cue: played++, evidence: { ...obstacle, changed: [], lacked: [] } });
    else if (obstacle) return dispatch({ failure: obstacle.output });
    if (silences === MOST_SILENCES) return dispatch({ failure: `The agent, or a hook, hung on ${silences} calls.` });
  }
}

// It overwrites /etc and the home folder, so it must never run anywhere else.
if (hostname() !== 'witness' || process.ppid !== 1) throw new Error('this runs only in the sandbox of verify');
void json(process.stdin)
  .then((stage) => drive(stage as Stage))
  .then(() => process.stdout.write('', () => process.exit(0)));
