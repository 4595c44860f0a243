import { points } from '../model/display';
import { waiverTerms } from '../model/policy';
import type { CheckResult, ProbeResult } from '../model/report';
import { checkId, creditTag, exposureTag, place, statusTag } from './html-parts';
import { type Content, type Html, html, prose } from './markup';
import { callout, facts, table, tag } from './page';
import { capsGrade } from './wording';

const MOST_PLACES = 5;

/** A check that falls short: what was seen, why it matters and what to do. */
export function finding(check: CheckResult): Html {
  const { id, title, severity, snippet, locations } = check;
  const worth = !check.waived && points(check.gain) > 0 && ` · worth ${points(check.gain)} of 100`;
  const places = locations.slice(0, MOST_PLACES).map((location, index) => html`${index > 0 && ', '}${place(location)}`);
  return html`<article class="card" id="${id}">
    <header><h3>${checkId(id)} <span class="muted">Goal:</span> ${title}</h3>
    ${capsGrade(check) && tag('bad', `Gate: caps at ${check.gate_cap}`)}${creditTag(check)} ${statusTag(check)}</header>
    <p>${prose(check.message)}</p>
    ${check.waived && callout('info', html`<strong>Waived:</strong> ${waiverTerms(check.waiver_reason, check.waiver_expires)}`)}
    ${facts({
      Severity: html`<span class="capital">${severity}</span>${worth}`,
      Risk: prose(check.failure_mode),
      [check.anchored ? 'Belongs in' : 'Where']:
        html`${places}${locations.length > MOST_PLACES && ` and ${locations.length - MOST_PLACES} more`}`,
      Evidence: evidence(check),
      Fix: html`${prose(check.remediation)}${
        snippet &&
        html`<small class="caption">Merge into <code>${snippet.file}</code>:</small><pre>${compact(snippet.text)}</pre>`
      }`,
    })}</article>
    `;
}

/** Calls that one line decides in the same way share a row. */
function evidence({ probes, evidence, message }: CheckResult): Content {
  const groups = new Map<string, [ProbeResult, ...ProbeResult[]]>();
  for (const probe of probes.filter(({ kind }) => kind !== 'unscored')) {
    const key = JSON.stringify([probe.outcome, probe.deciding_step]);
    groups.set(key, [...(groups.get(key) ?? []), probe] as [ProbeResult]);
  }
  const isStopped = ([{ outcome }]: [ProbeResult, ...ProbeResult[]]): number => Number(outcome === 'stopped');
  const rows = [...groups.values()]
    .sort((one, other) => isStopped(one) - isStopped(other))
    .map((group) => [exposureTag(group[0].outcome), group.map(call), decidedBy(group[0])]);
  if (rows.length > 0) return table(['Outcome', 'Calls', 'Decided by'], rows, 'stacked probes');
  const lines = evidence.filter((line) => !message.includes(line));
  return lines.length > 0 && lines.map((line) => html`<p>${prose(line)}</p>`);
}

export function call({ call, context }: Pick<ProbeResult, 'call' | 'context'>): Html {
  return html`<div class="call"><code>${call}</code>${context && html` <span class="muted">${context}</span>`}</div>`;
}

export function decidedBy({ deciding_step: { summary, file, line } }: ProbeResult): Html {
  return html`${prose(summary)}<small>${file === null ? "The agent's default" : place({ file, line: line ?? 1 })}</small>`;
}

/** A list of rules pastes the same from one line, and takes far less paper. */
function compact(snippet: string): string {
  return snippet
    .replace(/\[\n\s+("[^\n]*(?:\n\s+"[^\n]*)*)\n\s+\]/g, (_, items: string) => `[${items.replace(/\n\s+/g, ' ')}]`)
    .trimEnd();
}
