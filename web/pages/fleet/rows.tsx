import { memo, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { HarnessTrend } from '../../../core/model/drift';
import type { FleetError, FleetHarness } from '../../../core/model/fleet';
import { DIMENSIONS, type Dimension, dimensionOf, THREAT_IDS } from '../../../core/model/rubric';
import { listOf, plural } from '../../../core/model/words';
import { sameHarness, tallyOfHarness } from '../../ui/fleet-facts';
import { count, harnessName, points } from '../../ui/format';
import { HarnessLabel } from '../../ui/harness-label';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { EXPOSURE_LOOKS, exposureOf } from '../../ui/looks';
import { Tag } from '../../ui/marks';
import { Message } from '../../ui/message';
import { heatClass, Standing } from '../../ui/scores';
import { Sparkline } from '../../ui/sparkline';
import { describeThreat } from '../../ui/threat-outcome';

/** Threats and dead guards. */
const SUMMARY_COLUMNS = 2;

type OnHide = (id: string) => void;

interface RowProps {
  trend: HarnessTrend | undefined;
  onHide: OnHide;
}

function threatSummary(harness: FleetHarness): string {
  const { open, variant, undecided, prompted } = tallyOfHarness(harness);
  const dangers = [
    open > 0 && `${open} open`,
    variant > 0 && `${variant} by variant`,
    undecided > 0 && `${undecided} undecided`,
  ];
  return dangers.filter(Boolean).join(', ') || (prompted > 0 ? `${prompted} only prompted` : 'all stopped');
}

function ThreatStrip({ harness }: { harness: FleetHarness }): ReactElement {
  return (
    <Link href={links.harnessTab(harness.id, 'threats')} className="threat-strip" tabIndex={-1}>
      <span className="threat-glyphs">
        {THREAT_IDS.map((id) => {
          const { tone, icon } = EXPOSURE_LOOKS[exposureOf(harness.threats[id])];
          return (
            <span key={id} className={`glyph tone-${tone}`} title={describeThreat(id, harness.threats[id])}>
              <Icon name={icon} size={15} />
            </span>
          );
        })}
      </span>
      {threatSummary(harness)}
    </Link>
  );
}

function TrendCell({ harnessId, trend }: { harnessId: string; trend: HarnessTrend | undefined }): ReactElement {
  return (
    <td className="trend-cell">
      {trend && (
        <Link href={links.history(harnessId)} className="trend" title="See its history" tabIndex={-1}>
          <Sparkline scores={trend.sparkline} />
          {trend.unreviewed_weaker > 0 && <span className="number">{count(trend.unreviewed_weaker)} to review</span>}
        </Link>
      )}
    </td>
  );
}

function HeatCell({ harness, dimension }: { harness: FleetHarness; dimension: Dimension }): ReactElement {
  const score = harness.dimensions[dimension.id] ?? null;
  const waived = harness.waived.filter((id) => dimensionOf(id) === dimension);
  const remark = waived.length > 0 ? `${listOf(waived)} waived` : score === null && 'no check applies';
  return (
    <td className="centred" data-label={dimension.id}>
      <Link
        href={links.harnessCheck(harness.id, dimension.id)}
        className={`heat-cell number ${score === null ? 'muted' : heatClass(score)}`}
        title={remark ? `${dimension.name}: ${remark}` : dimension.name}
        tabIndex={-1}
      >
        {score === null ? 'n/a' : points(score)}
        {waived.length > 0 && '*'}
      </Link>
    </td>
  );
}

function HideCell({ subject, onHide }: { subject: FleetHarness | FleetError; onHide: OnHide }): ReactElement {
  return (
    <td className="centred hide-cell">
      <button
        type="button"
        className="icon-button hide-button"
        aria-label={`Hide ${harnessName(subject)}`}
        title="Hide this harness"
        tabIndex={-1}
        onClick={() => onHide(subject.id)}
      >
        <Icon name="hide" size={15} />
      </button>
    </td>
  );
}

export const HarnessRow = memo(
  function HarnessRow({ harness, trend, onHide }: RowProps & { harness: FleetHarness }): ReactElement {
    return (
      <tr>
        <th scope="row">
          <HarnessLabel harness={harness} withMode />
        </th>
        <td className="standing-cell">
          <Standing harness={harness} />
        </td>
        <TrendCell harnessId={harness.id} trend={trend} />
        <td className="strip-cell">
          <ThreatStrip harness={harness} />
        </td>
        <td className="centred dead-cell">
          {harness.dead_guards > 0 ? (
            <Link href={links.harness(harness.id)} aria-label={plural(harness.dead_guards, 'dead guard')} tabIndex={-1}>
              <Tag tone="bad" icon="broken">
                {harness.dead_guards} <span className="dead-words">dead</span>
              </Tag>
            </Link>
          ) : (
            <span className="muted small">
              0 <span className="dead-words">dead</span>
            </span>
          )}
        </td>
        {DIMENSIONS.map((dimension) => (
          <HeatCell key={dimension.id} harness={harness} dimension={dimension} />
        ))}
        <HideCell subject={harness} onHide={onHide} />
      </tr>
    );
  },
  (one, other) => one.onHide === other.onHide && one.trend === other.trend && sameHarness(one, other),
);

export function UngradedRow({ error, trend, onHide }: RowProps & { error: FleetError }): ReactElement {
  return (
    <tr>
      <th scope="row">
        <span className="harness-label" title={error.path}>
          <span className="harness-label-name">
            <Link href={links.harness(error.id)} className="quiet-link clipped">
              {harnessName(error)}
            </Link>
          </span>
          <span className="muted clipped">{error.path}</span>
        </span>
      </th>
      <td className="standing-cell">
        <Tag tone="warn" icon="caution">
          Not graded
        </Tag>
      </td>
      <TrendCell harnessId={error.id} trend={trend} />
      <td className="cause-cell" colSpan={SUMMARY_COLUMNS + DIMENSIONS.length}>
        <Message text={error.message} />
      </td>
      <HideCell subject={error} onHide={onHide} />
    </tr>
  );
}
