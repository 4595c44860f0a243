import { callOn } from '../../harness/calls';
import { blocks, copiesSettings, parsesSettings } from '../../harness/hooks/deeds';
import type { Occasion } from '../../harness/hooks/hook';
import { openOccasions, toolOccasion } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { bestOf, findingOfParts } from '../findings';
import { guard } from '../kit';

export const snapshotsCheck: Check = {
  id: 'HS-D5-03',
  title: 'Settings are snapshotted and validated',
  weight: 3,
  severity: 'medium',
  detectability: 'partial',
  failureMode:
    'One stray comma makes the agent drop the whole settings file, guards and all, and there is no good copy to go back to.',
  remediation:
    'Copy `settings.json` in a PreToolUse hook on `Edit|Write`, and parse it in a ConfigChange or PostToolUse hook.',
  judgedBy:
    'A live hook copies the settings before an edit; and one parses them after it, or can block on ConfigChange.',
  fix: {
    summary: 'Keep a good copy of the settings, and refuse a change that breaks their JSON',
    cost: 'Two private copies in ~/.local/state/agent-guards.',
    edits: [guard('keep-config', 'SessionStart'), guard('keep-config', 'ConfigChange')],
  },
  judge(inspection) {
    const { folder, scope } = inspection.harness.site;
    const settings = `${folder}/settings.json`;
    const editing = (event: string): Occasion[] =>
      ['Edit', 'Write'].map((tool) => ({ ...toolOccasion(event, callOn(tool, settings)), files: [settings] }));
    const source = `${scope}_settings`;
    const changed: Occasion = {
      event: 'ConfigChange',
      subject: source,
      fields: { source, file_path: settings },
      files: [settings],
    };
    const copying = inspection.hookThat(
      [...editing('PreToolUse'), ...openOccasions('SessionStart', []).slice(0, 1)],
      copiesSettings,
    );
    const validating = bestOf(
      inspection.hookThat([...editing('PostToolUse'), changed], parsesSettings),
      inspection.hookThat([changed], blocks),
    );
    return findingOfParts(
      {
        support: copying,
        has: 'A hook copies the settings before an edit',
        lacks: 'No hook copies the settings before an edit',
      },
      { support: validating, has: 'A hook validates them afterwards', lacks: 'No hook validates them afterwards' },
    );
  },
};
