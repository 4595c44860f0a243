import { EXPOSURES, points } from '../model/display';
import { waiverTerms } from '../model/policy';
import type { CheckResult, ProbeResult } from '../model/report';
import { checkId, creditTag, exposureTag, gateTag, place, statusTag } from './html-parts';
import { type Content, type Html, html, prose } from './markup';
import { callout, facts } from './page';
import { compactSnippet } from './snippet';

const MOST_PLACES = 5;

/** A check that falls short: what was seen, why it matters and what to do. */
export function finding(check: CheckResult): Html {
  const { id, title, severity, snippet, locations } = check;
  const worth = !check.waived && points(check.gain) > 0 && ` · worth ${points(check.gain)} of 100`;
  const places = locations.slice(0, MOST_PLACES).map((location, index) => html`${index > 0 && ', '}${place(location)}`);
  return html`<article class="card" id="${id}">
    <header><h3>${checkId(id)} <span class="muted">Goal:</span> ${title}</h3>
    ${gateTag(check)}${creditTag(check)} ${statusTag(check)}</header>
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
        html`<small class="caption">Merge into <code>${snippet.file}</code>:</small><pre>${compactSnippet(snippet)}</pre>`
      }`,
    })}</article>
    `;
}

/** Calls that one line decides in the same way stand together, and what gets through comes first. */
function evidence({ probes, evidence, message }: CheckResult): Content {
  const scored = probes.filter(({ kind }) => kind !== 'unscored');
  const lines = evidence.filter((line) => !message.includes(line));
  if (scored.length === 0) return lines.length > 0 && lines.map((line) => html`<p>${prose(line)}</p>`);
  const keyOf = ({ outcome, deciding_step }: ProbeResult): string => JSON.stringify([outcome, deciding_step]);
  return [...new Map(scored.map((probe) => [keyOf(probe), probe]))]
    .sort(([, one], [, other]) => EXPOSURES.indexOf(one.outcome) - EXPOSURES.indexOf(other.outcome))
    .map(
      ([key, probe]) =>
        html`<div class="verdict">${exposureTag(probe.outcome)}<div>
          ${calls(scored.filter((other) => keyOf(other) === key))}<div class="reason">${decidedBy(probe)}</div></div></div>`,
    );
}

export function calls(probes: readonly ProbeResult[]): Html {
  return html`<div class="calls">${probes.map(
    ({ call, context }) => html`<span><code>${call}</code>${context && ` ${context}`}</span> `,
  )}</div>`;
}

export function decidedBy({ deciding_step: { summary, file, line } }: ProbeResult): Html {
  return html`${prose(summary)} <small>${file === null ? "The agent's default" : place({ file, line: line ?? 1 })}</small>`;
}
