import type { ReactNode } from 'react';
import type { Subject } from '../harness/subject';

export function FixesTab(_props: { subject: Subject }): ReactNode {
  return null;
}
