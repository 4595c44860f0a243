import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { checksToFix, probeLabel, type ThreatResult } from '../../../core/model/report';
import { asSettled, witnessName } from '../../../core/model/witness';
import { useCurrentTestimony } from '../../api/drift';
import { Card, Section } from '../../ui/card';
import { Disclosure } from '../../ui/disclosure';
import { Icon } from '../../ui/icon';
import { links } from '../../ui/links';
import { EXPOSURE_LOOKS, EXPOSURES, exposureOf } from '../../ui/looks';
import { Message } from '../../ui/message';
import { Excerpts, locationOf } from '../../ui/source';
import { ThreatOutcome } from '../../ui/threat-outcome';
import { Probes } from './probes';
import type { Subject, TabProps } from './subject';

function ThreatDetail({ subject, threat }: { subject: Subject; threat: ThreatResult }): ReactElement {
  const { harness, report } = subject;
  const scored = threat.probes.filter(({ kind }) => kind !== 'unscored');
  const unstopped = new Set(scored.filter(({ outcome }) => outcome !== 'stopped').map(probeLabel));
  const fixes = checksToFix(report).filter(({ probes }) => probes.some((probe) => unstopped.has(probeLabel(probe))));
  const locations = scored.flatMap(({ deciding_step }) => locationOf(deciding_step) ?? []);
  return (
    <>
      <div className="stack tight">
        <p>{EXPOSURE_LOOKS[exposureOf(threat)].meaning}</p>
        {threat.open_variants.length > 0 && (
          <p className="cluster">
            <strong>Open variants:</strong>
            {threat.open_variants.map((variant) => (
              <code key={variant} className="inline-code">
                {variant}
              </code>
            ))}
          </p>
        )}
        {fixes.map(({ id, title }) => (
          <Link key={id} href={links.harnessCheck(harness.id, id)}>
            See the fix: <Message text={title} /> <Icon name="right" size={14} />
          </Link>
        ))}
      </div>
      <Section title="Calls that we tried">
        <Probes harnessId={harness.id} probes={threat.probes} />
      </Section>
      {locations.length > 0 && (
        <Section title="In the source">
          <Excerpts harnessId={harness.id} locations={locations} />
        </Section>
      )}
    </>
  );
}

export function ThreatsTab({ subject, named }: TabProps): ReactElement {
  const rank = (threat: ThreatResult): number => EXPOSURES.indexOf(exposureOf(threat));
  const testimony = useCurrentTestimony(subject.harness.id);
  const scanned = subject.report.threats;
  return (
    <Card title="Threats" aside="The worst first">
      <ul>
        {scanned
          .map((threat) => (testimony ? asSettled(threat, testimony) : threat))
          .toSorted((one, other) => rank(one) - rank(other))
          .map((threat) => (
            <Disclosure
              key={threat.id}
              named={threat.id === named}
              summary={
                <span className="threat-row grow">
                  <span className="disclosure-title">{threat.title}</span>
                  <ThreatOutcome threat={threat} />
                  <span className="muted small clipped wide-only">
                    {testimony && !scanned.includes(threat) ? (
                      `As ${witnessName(testimony)} showed, where the scan could not tell or was wrong. The grade is unchanged.`
                    ) : (
                      <Message text={threat.probes[0]?.deciding_step.summary ?? ''} />
                    )}
                  </span>
                </span>
              }
            >
              <ThreatDetail subject={subject} threat={threat} />
            </Disclosure>
          ))}
      </ul>
    </Card>
  );
}
