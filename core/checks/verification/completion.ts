import { blocks, both, runsVerifier } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import { code } from '../../model/words';
import type { Check, Standing } from '../check';
import { findingOfParts } from '../findings';
import { guard } from '../kit';
import { testCommandOf } from './test-command';

export function completionCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'Completion is verified',
    detectability: 'partial',
    signature: /\b(?:pytest|(?:npm|pnpm|yarn|cargo|go|make)\W{1,4}test)\b/,
    failureMode: 'The agent says that it is done while the tests fail, and you find out later.',
    remediation:
      'Add a Stop hook that runs the tests, the build or a linter, and exits 2 with the output on stderr when they fail. Let it pass when `stop_hook_active` is true, or the agent may never stop.',
    judgedBy:
      'A live Stop (or TaskCompleted) hook runs tests, a build or a linter, and can block. Running them without blocking is partial.',
    fixesFor({ harness: { site } }) {
      const command = testCommandOf(site);
      const summary = `Run ${command ? code(command) : 'the tests'} before the agent stops`;
      const cost =
        'A turn that changed the code waits for the tests, which run outside any sandbox. A failure sends the agent back once.';
      if (command) return [{ summary, cost, edits: [{ ...guard('run-tests', 'Stop'), args: command }] }];
      const text =
        site.scope === 'user'
          ? 'Tests belong to a project: run `harden` on each project to get this hook there.'
          : 'We found no test command in package.json, a Makefile, Cargo.toml, go.mod or pyproject.toml. Add one and run `harden` again.';
      return [{ summary, edits: [], steps: [{ text }] }];
    },
    judge(inspection) {
      const endings = ['TaskCompleted', 'Stop'].flatMap((event) => openOccasions(event, []));
      const support = inspection.hookThat(endings, both(runsVerifier, blocks));
      const running = inspection.hookThat(endings, runsVerifier);
      const halfway =
        support.level !== 'yes' &&
        running.level === 'yes' &&
        ({ ...running, level: 'partly', remark: 'a failure does not block, which takes exit 2' } as const);
      return findingOfParts({
        support: halfway || support,
        has: 'Work is verified before the agent stops',
        lacks: 'No Stop hook runs tests, a build or a linter',
      });
    },
  };
}
