import type { ReactNode } from 'react';
import type { Diagnostic } from '../../../core/model/diagnostic';
import { formatLocation } from '../../../core/model/location';
import type { Report } from '../../../core/model/report';
import { Card } from '../../ui/card';
import { Disclosure } from '../../ui/disclosure';
import { shortLocation } from '../../ui/format';
import type { Look } from '../../ui/looks';
import { Glyph } from '../../ui/marks';
import { Message } from '../../ui/message';
import { ShortList } from '../../ui/short-list';
import { Excerpts } from '../../ui/source';

/** Few enough to leave the checks below them in sight. */
const DIAGNOSTICS_AT_FIRST = 5;

const LOOKS: Readonly<Record<Diagnostic['severity'], Look>> = {
  error: { label: 'Dead', icon: 'broken', tone: 'bad' },
  note: { label: 'Note', icon: 'info', tone: 'plain' },
};

function keyOf(diagnostic: Diagnostic): string {
  return `${formatLocation(diagnostic)} ${diagnostic.code} ${diagnostic.message}`;
}

/** Sets apart what the user harness reports too, as that is mended there. */
export function diagnosticsOf(
  report: Report,
  parent: Report | undefined,
): Record<'dead' | 'inherited' | 'notes', Diagnostic[]> {
  const inParent = new Set(parent?.diagnostics.map(keyOf));
  const distinct = [...new Map(report.diagnostics.map((one) => [keyOf(one), one])).values()];
  const errors = distinct.filter(({ severity }) => severity === 'error');
  return {
    dead: errors.filter((one) => !inParent.has(keyOf(one))),
    inherited: errors.filter((one) => inParent.has(keyOf(one))),
    notes: distinct.filter(({ severity }) => severity === 'note'),
  };
}

interface DiagnosticsCardProps {
  title: string;
  aside: ReactNode;
  harnessId: string;
  diagnostics: readonly Diagnostic[];
  openFirst?: boolean;
}

export function DiagnosticsCard({
  title,
  aside,
  harnessId,
  diagnostics,
  openFirst = false,
}: DiagnosticsCardProps): ReactNode {
  if (diagnostics.length === 0) return null;
  return (
    <Card title={title} aside={aside} className="tall-rows">
      <ShortList first={DIAGNOSTICS_AT_FIRST}>
        {diagnostics.map((diagnostic, place) => (
          <Disclosure
            key={keyOf(diagnostic)}
            startsOpen={openFirst && place === 0}
            summary={
              <>
                <Glyph look={LOOKS[diagnostic.severity]} />
                <span className="grow diagnostic">
                  <Message text={diagnostic.message} />
                  <span className="diagnostic-place">
                    {shortLocation(diagnostic)} · {diagnostic.code}
                  </span>
                </span>
              </>
            }
          >
            <Excerpts harnessId={harnessId} locations={[diagnostic]} />
          </Disclosure>
        ))}
      </ShortList>
    </Card>
  );
}
