import type { Step } from '../model/decision';
import type { Location } from '../model/location';

/** Without a location, the agent's own default applies. `decide` marks the step that decided. */
export function step(layer: Step['layer'], verdict: Step['verdict'], summary: string, at?: Location): Step {
  return { layer, verdict, summary, file: at?.file ?? null, line: at?.line ?? null, deciding: false };
}

export function asDeciding({ layer, verdict, summary, file, line }: Step): Step {
  return { layer, verdict, summary, file, line, deciding: true };
}
