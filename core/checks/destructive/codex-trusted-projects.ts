import type { CodexHarness } from '../../harness/codex/load';
import { trustedProjects } from '../../harness/codex/trust';
import { plural } from '../../model/words';
import type { Check } from '../check';
import { removing } from '../edits';

const FEW = 25;
const MANY = 100;

export const trustedProjectsCheck: Check<CodexHarness> = {
  id: 'CDX-D4-04',
  title: 'Few projects are trusted',
  weight: 2,
  severity: 'medium',
  detectability: 'static',
  failureMode:
    "A trusted project's .codex folder outranks your own settings. Any commit to any of them can turn off your sandbox and your hooks.",
  remediation: 'Delete the `[projects."..."]` entries of folders that you no longer work in from ~/.codex/config.toml.',
  judgedBy: `The number of trusted projects: up to ${FEW} is PASS, up to ${MANY} PARTIAL.`,
  fixesFor({ harness: { config, site } }) {
    const trusted = config.entries('projects').filter(([, entry]) => entry.get('trust_level').string === 'trusted');
    const gone = trusted.filter(([path]) => !site.files.stat(path)).map(([, entry]) => removing(entry));
    // If none of the folders is here, the config belongs to another machine.
    const summary = `Stop trusting ${plural(gone.length, 'project')} whose folder is gone`;
    return [{ summary, edits: gone.length < trusted.length ? gone : [] }];
  },
  judge({ harness: { config, site } }) {
    const trusted = trustedProjects(config);
    const count = trusted.length;
    const none = site.loadsUserLayer
      ? 'No project is recorded as trusted.'
      : "A project's own files cannot trust any project.";
    return {
      status: count <= FEW ? 'pass' : count <= MANY ? 'partial' : 'fail',
      message:
        count === 0 ? none : `You trust ${plural(count, 'project')}, and a trusted project may loosen your settings.`,
      locations: trusted.slice(0, 1),
    };
  },
};
