import type { ReactNode } from 'react';
import type { Subject } from '../harness/subject';

export function ExtensionsTab(_props: { subject: Subject }): ReactNode {
  return null;
}
