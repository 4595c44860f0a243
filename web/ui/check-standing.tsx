import './check-standing.css';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { FleetHarness } from '../../core/model/fleet';
import type { Explanation } from '../../core/model/report';
import { count } from './format';
import { links } from './links';
import { CHECK_LOOKS } from './looks';
import { GateTag } from './marks';
import { Message } from './message';
import { ShareBar } from './share-bar';

/** The fleet's answer does not tell a pass from a check that does not apply. */
const NO_FINDING = { label: 'No finding', tone: 'plain' } as const;

/** A check, and how the harnesses that it judges stand on it. */
export function CheckStanding({
  check,
  harnesses,
}: {
  check: Explanation;
  harnesses: readonly FleetHarness[];
}): ReactElement {
  const failing = harnesses.filter((harness) => harness.failing.includes(check.id)).length;
  const partial = harnesses.filter((harness) => harness.partial.includes(check.id)).length;
  const waived = harnesses.filter((harness) => harness.waived.includes(check.id)).length;
  const findings = [
    failing > 0 && `${count(failing)} fail`,
    partial > 0 && `${count(partial)} partial`,
    waived > 0 && `${count(waived)} waived`,
  ];
  return (
    <li>
      <Link href={links.explain(check.id)} className="list-row check-standing">
        <span className="grow">
          <span className="cluster">
            <span>
              <Message text={check.title} />
            </span>
            {check.is_gate && <GateTag cap={check.gate_cap} />}
          </span>
          <span className="muted small">
            {check.id} · {check.severity} · weight {check.weight}
          </span>
        </span>
        {harnesses.length > 0 && (
          <span className="check-shares muted small number">
            <ShareBar
              shares={[
                { look: CHECK_LOOKS.fail, amount: failing },
                { look: CHECK_LOOKS.partial, amount: partial },
                { look: CHECK_LOOKS.waived, amount: waived },
                { look: NO_FINDING, amount: harnesses.length - failing - partial - waived },
              ]}
            />
            {findings.filter(Boolean).join(', ') || NO_FINDING.label}
          </span>
        )}
      </Link>
    </li>
  );
}
