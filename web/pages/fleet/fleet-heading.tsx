import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LiveFleet, ServerStatus } from '../../../core/model/api';
import { useDriftOverview } from '../../api/drift';
import { ExportMenu } from '../../ui/export-menu';
import { isGrading, isUncertain, letsThrough, tallyOfHarness } from '../../ui/fleet-facts';
import { count, harnessCount } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { links, TO_REVIEW } from '../../ui/links';
import { PageHeading } from '../../ui/page-heading';
import { revealHeatMap } from './filters';

/** Says "stopped" only when nothing is open, undecided, left to a prompt, ungraded or still to come. */
function headline({ harnesses, errors, status }: LiveFleet): string {
  const total = harnesses.length;
  const exposed = harnesses.filter(letsThrough).length;
  if (total === 0) return `${harnessCount(errors.length)} could not be graded`;
  if (total === 1 && exposed === 1) return 'Your harness lets a threat through';
  if (exposed > 0)
    return `${count(exposed)} of ${harnessCount(total)} ${exposed === 1 ? 'lets' : 'let'} a threat through`;
  if (isGrading(status)) return 'No open threat so far';
  if (errors.length > 0 || harnesses.some(isUncertain)) return 'No open threat found, but some answers are missing';
  if (harnesses.some((harness) => tallyOfHarness(harness).prompted > 0))
    return 'No threat is open, but some meet only a prompt';
  return 'Every threat that we try is stopped';
}

function leadFor({ discovering, pending, unconfirmed }: ServerStatus): string {
  if (unconfirmed > 0) return 'These grades are from the last run. We are checking whether their files have changed.';
  if (discovering) return 'We are still searching, so there may be more.';
  // One or two are someone's edit, which is graded before a changed sentence could be read.
  if (pending > 2) return `${harnessCount(pending)} are still to be graded, so these numbers may change.`;
  return 'We decide each risky call as the agent would, hook scripts included. Nothing is run.';
}

export function FleetHeading({ fleet }: { fleet: LiveFleet }): ReactElement {
  const { harnesses, errors } = fleet;
  const unreviewed = useDriftOverview().data?.unreviewed_weaker ?? 0;
  const concerns = [
    {
      show: 'dead',
      tone: 'bad',
      icon: 'broken',
      text: 'with dead guards',
      amount: harnesses.filter(({ dead_guards }) => dead_guards > 0).length,
    },
    {
      show: 'uncertain',
      tone: 'unsure',
      icon: 'question',
      text: 'partly undecided',
      amount: harnesses.filter(isUncertain).length,
    },
    { show: 'ungraded', tone: 'warn', icon: 'caution', text: 'not graded', amount: errors.length },
  ] as const;
  return (
    <PageHeading title={headline(fleet)} lead={leadFor(fleet.status)}>
      {unreviewed > 0 && (
        <Link href={links.drift(TO_REVIEW)} className="button concern tone-bad">
          <Icon name="weaker" />
          <span>
            <strong className="number">{count(unreviewed)}</strong> {unreviewed === 1 ? 'weakening' : 'weakenings'} to
            review
          </span>
        </Link>
      )}
      {concerns
        .filter(({ amount }) => amount > 0)
        .map(({ show, tone, icon, text, amount }) => (
          <Link
            key={show}
            href={links.fleet({ show })}
            className={`button concern tone-${tone}`}
            onClick={revealHeatMap}
          >
            <Icon name={icon} />
            <span>
              <strong className="number">{count(amount)}</strong> {text}
            </span>
          </Link>
        ))}
      {harnesses.length > 0 && <ExportMenu />}
    </PageHeading>
  );
}
