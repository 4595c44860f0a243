import { extensionsOf, routeIn } from '../../core/extensions';
import type { Target } from '../../core/harness/target';
import type { ExtensionsAnswer, Routing } from '../../core/model/extensions';
import type { Machine } from '../../core/model/machine';
import { redact } from '../../core/redact';

export interface ExtensionJobs {
  extensions(target: Target): ExtensionsAnswer;
  route(target: Target, prompt: string): Routing;
}

export function extensionJobsOn(machine: Machine): ExtensionJobs {
  return {
    extensions: (target) => extensionsOf(machine, target),
    // Cut into words, a secret would no longer be seen for one.
    route: (target, prompt) => routeIn(machine, target, redact(prompt, machine.home)),
  };
}
