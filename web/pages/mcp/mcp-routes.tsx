import type { ReactNode } from 'react';
import type { LiveFleet } from '../../../core/model/api';

export function McpRoutes(_props: { fleet: LiveFleet }): ReactNode {
  return null;
}
