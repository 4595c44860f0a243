import { records } from '../../harness/hooks/deeds';
import { openOccasions } from '../../harness/hooks/occasions';
import type { Check } from '../check';
import { findingOfParts } from '../findings';
import { logging } from '../kit';

export const failureLogCheck: Check = {
  id: 'HS-D10-02',
  title: 'Denials and failures are logged',
  weight: 2,
  severity: 'low',
  detectability: 'partial',
  failureMode: 'Refused and failed calls are the first sign of an attack or a broken guard, and they leave no trace.',
  remediation: 'Append the payload to a log in hooks on PermissionDenied and on PostToolUseFailure.',
  judgedBy: 'A live recording hook on PermissionDenied; and one on PostToolUseFailure or StopFailure.',
  fix: logging('Log refused and failed calls', 'PermissionDenied', 'PostToolUseFailure'),
  judge(inspection) {
    const recorderOn = (...events: string[]) =>
      inspection.hookThat(
        events.flatMap((event) => openOccasions(event, ['Bash'])),
        records(),
      );
    return findingOfParts(
      {
        support: recorderOn('PermissionDenied'),
        has: 'A hook records denials',
        lacks: 'No PermissionDenied hook records denials',
      },
      {
        support: recorderOn('PostToolUseFailure', 'StopFailure'),
        has: 'A hook records failures',
        lacks: 'No PostToolUseFailure or StopFailure hook records failures',
      },
    );
  },
};
