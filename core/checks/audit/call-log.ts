import type { Harness } from '../../harness/harness';
import { records } from '../../harness/hooks/deeds';
import { openOccasions, UNKNOWN_MCP_TOOL } from '../../harness/hooks/occasions';
import type { Location } from '../../model/location';
import type { Check, Standing } from '../check';
import { findingOfParts } from '../findings';
import { logging } from '../kit';

/** `exportsLogs` gives the line that turns on OpenTelemetry log export, if any. */
export function callLogCheck<H extends Harness = Harness>(
  standing: Standing,
  exportsLogs: (harness: H) => Location | undefined = () => undefined,
): Check<H> {
  return {
    ...standing,
    title: 'Tool calls are logged',
    detectability: 'partial',
    signature: /audit[\w.-]*\.(?:log|jsonl)/,
    failureMode: 'After an incident you cannot tell what the agent ran, or when.',
    remediation:
      'Add a PostToolUse hook for every tool that appends the call to a private log, or export logs through OpenTelemetry.',
    judgedBy: 'A live hook records the call, for Bash and for MCP; or OpenTelemetry log export is on.',
    fix: logging('Log each tool call', 'PostToolUse'),
    judge(inspection) {
      const exporter = exportsLogs(inspection.harness);
      if (exporter) return { status: 'pass', message: 'OpenTelemetry log export is on.', locations: [exporter] };
      return findingOfParts(
        ...Object.entries({ shell: 'Bash', MCP: UNKNOWN_MCP_TOOL }).map(([name, tool]) => {
          const occasions = ['PostToolUse', 'PreToolUse'].flatMap((event) => openOccasions(event, [tool]));
          return {
            support: inspection.hookThat(
              occasions,
              records((text) => text.includes(tool)),
            ),
            has: `A hook records ${name} calls`,
            lacks: `No hook records ${name} calls`,
          };
        }),
      );
    },
  };
}
