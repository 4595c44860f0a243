import type { ReactNode } from 'react';
import type { ServerStatus } from '../../core/model/api';
import { Message } from './message';
import { Notice } from './states';

export function ServerNotices({ status }: { status: ServerStatus }): ReactNode {
  return status.notices.map((notice) => (
    <Notice key={notice} icon="info" tone="info" title="Note:">
      <Message text={notice} />
    </Notice>
  ));
}
