import type { ReactElement } from 'react';
import type { CheckResult } from '../../../core/model/report';
import { Remedy } from '../../ui/remedy';
import type { Subject } from '../harness/subject';

export function CheckFix({ check }: { subject: Subject; check: CheckResult }): ReactElement {
  return <Remedy remediation={check.remediation} snippet={check.snippet} />;
}
