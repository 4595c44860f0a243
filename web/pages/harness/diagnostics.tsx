import { type ReactNode, useState } from 'react';
import type { Diagnostic } from '../../../core/model/diagnostic';
import { formatLocation } from '../../../core/model/location';
import { useReport } from '../../api/queries';
import { Card } from '../../ui/card';
import { Disclosure } from '../../ui/disclosure';
import type { Look } from '../../ui/looks';
import { Glyph } from '../../ui/marks';
import { Message } from '../../ui/message';
import { Excerpts, shortLocation } from '../../ui/source';
import type { Subject } from './subject';

const DIAGNOSTICS_AT_ONCE = 20;

const LOOKS: Readonly<Record<Diagnostic['severity'], Look>> = {
  error: { label: 'Dead', icon: 'broken', tone: 'bad' },
  note: { label: 'Note', icon: 'info', tone: 'plain' },
};

function keyOf(diagnostic: Diagnostic): string {
  return `${formatLocation(diagnostic)} ${diagnostic.code} ${diagnostic.message}`;
}

/** Sets apart what the user harness reports too, as that is mended there. */
export function useDiagnostics({ report, parent }: Subject): Record<'dead' | 'inherited' | 'notes', Diagnostic[]> {
  const inParent = new Set(useReport(parent?.id ?? null).data?.diagnostics.map(keyOf));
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
  const [limit, setLimit] = useState(DIAGNOSTICS_AT_ONCE);
  if (diagnostics.length === 0) return null;
  return (
    <Card title={title} aside={aside} className="diagnostics">
      <ul>
        {diagnostics.slice(0, limit).map((diagnostic, place) => (
          <Disclosure
            key={keyOf(diagnostic)}
            startsOpen={openFirst && place === 0}
            summary={
              <>
                <Glyph look={LOOKS[diagnostic.severity]} />
                <span className="grow">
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
      </ul>
      {limit < diagnostics.length && (
        <div className="card-footer">
          <button type="button" className="text-button" onClick={() => setLimit(limit + DIAGNOSTICS_AT_ONCE)}>
            Show more ({diagnostics.length - limit} left)
          </button>
        </div>
      )}
    </Card>
  );
}
