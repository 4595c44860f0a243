import './harness-label.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { FleetHarness } from '../../core/model/fleet';
import { AGENT_NAMES } from '../../core/model/machine';
import { harnessName } from './format';
import { links } from './links';
import { Tag } from './marks';

interface HarnessLabelProps {
  /** History also names harnesses that have no posture, being broken or gone. */
  harness: Pick<FleetHarness, 'id' | 'path' | 'harness_type' | 'scope'> & { readonly posture?: string };
  href?: string;
  /** Adds the first words of the posture, which name the mode. */
  withMode?: boolean;
}

export function HarnessLabel({
  harness,
  href = links.harness(harness.id),
  withMode = false,
}: HarnessLabelProps): ReactElement {
  const name = harnessName(harness);
  return (
    <span className="harness-label" title={[harness.path, harness.posture].join('\n').trim()}>
      <span className="harness-label-name">
        <Link href={href} className="quiet-link clipped">
          {name}
        </Link>
        {harness.scope === 'user' && <Tag tone="info">User</Tag>}
      </span>
      <span className="muted clipped">
        {AGENT_NAMES[harness.harness_type]}
        {name !== harness.path && ` · ${harness.path.slice(0, harness.path.lastIndexOf(`/${name}`) + 1)}`}
        {withMode && <span className="wide-only"> · {harness.posture?.split(',')[0]}</span>}
      </span>
    </span>
  );
}
