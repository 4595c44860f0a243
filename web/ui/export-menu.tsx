import type { ReactNode } from 'react';

export function ExportMenu(_props: { harnessId?: string }): ReactNode {
  return null;
}
