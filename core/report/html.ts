import type { Diagnostic } from '../model/diagnostic';
import { exposureOf, points } from '../model/display';
import { type PolicyEntry, waiverTerms } from '../model/policy';
import {
  type CheckResult,
  checksToFix,
  type DimensionResult,
  isCounted,
  type Report,
  type ThreatResult,
} from '../model/report';
import { calls, decidedBy, finding } from './html-finding';
import { checkId, creditTag, exposureTag, method, place, scoreTone, statusTag } from './html-parts';
import { type Content, type Html, html, prose } from './markup';
import { bar, bullets, callout, facts, gradeMark, page, type Section, sections, table, tag } from './page';
import styles from './scorecard.css?raw';
import {
  capsGrade,
  checksOf,
  diagnosticsOf,
  doubtAbout,
  exampleOf,
  exposureSentence,
  fallsShort,
  gatesCap,
  subjectOf,
  tally,
  withoutPolicy,
  worstFirst,
} from './wording';

const ENTRY_KINDS: Readonly<Record<PolicyEntry['kind'], string>> = {
  waiver: 'Waiver',
  credit: 'Credit',
  detection: 'Detected guard',
};

/** One page with no scripts, for a reader who does not have the tool. */
export function htmlReport(report: Report, name: string = report.harness_path): string {
  const findings = checksToFix(report);
  const [faults, notes] = [diagnosticsOf(report, 'error'), diagnosticsOf(report, 'note')];
  return page({
    title: `Grade ${report.grade}: ${name} · Harness Scorecard`,
    kind: 'Harness report',
    styles,
    footer: `Made by harness-scorecard with rubric ${report.rubric_version}.`,
    body: [
      overview(report, name),
      sections([
        {
          id: 'threats',
          title: 'What gets through',
          lead: 'The worst result for each risky action, and the line that decided it.',
          body: threatTable(report),
        },
        faults.length > 0 && {
          id: 'faults',
          title: 'Not in force',
          lead: 'These look like protection, but the agent drops them or they can never act.',
          body: diagnosticTable(faults),
        },
        {
          id: 'checks',
          title: 'Scores',
          lead: 'Each check is named for its goal. A gate caps the letter while it fails.',
          body: html`<div class="columns">${report.dimensions.map(dimension)}</div>`,
        },
        policy(report),
        findings.length > 0 && {
          id: 'findings',
          title: `Findings (${findings.length})`,
          lead: 'Failing gates first, then by what a fix would add to the score.',
          body: findings.map(finding),
        },
        passes(report),
        notes.length > 0 && {
          id: 'notes',
          title: 'Notes',
          lead: 'These cost no points.',
          body: diagnosticTable(notes),
        },
        {
          id: 'method',
          title: 'How to read this report',
          body: html`${method()}<div class="together"><h3>Assumptions</h3>${bullets(report.assumptions)}</div>`,
        },
      ]),
    ],
  });
}

function overview(report: Report, name: string): Html {
  const gates = checksOf(report).filter(capsGrade);
  const { status, reasons } = report.score_truth;
  const doubt = doubtAbout(report);
  const unaided = withoutPolicy(report);
  const caveats = bullets([...report.caveats, ...(doubt ? [] : reasons)]);
  return html`<div class="hero">${gradeMark(report.grade, 'large')}
    <div><h1>${name}</h1><p>${exposureSentence(report.threats)}</p></div></div>
    ${facts({
      Score: html`<strong>${points(report.overall_score)}</strong> of 100`,
      Checks: tally(report),
      Graded: subjectOf(report),
      Setup: report.posture,
    })}
    ${doubt && callout(status === 'insufficient' ? 'bad' : 'unsure', html`<strong>${doubt}</strong>${bullets(reasons)}`)}
    ${unaided && callout('info', html`<strong>${unaided}</strong> See its <a href="#policy">waivers and credits</a>.`)}
    ${
      gates.length > 0 &&
      callout(
        'bad',
        html`<strong>${gatesCap(gates.length)}</strong>
          <ul>${gates.map(({ id, gate_cap, message }) => html`<li><a class="id" href="#${id}">${id}</a> caps it at ${gate_cap}: ${prose(message)}</li>`)}</ul>`,
      )
    }
    ${caveats && callout('plain', html`<strong>Caveats</strong>${caveats}`)}`;
}

function threatTable({ threats }: Report): Html {
  const unscored = threats.flatMap(({ probes }) =>
    probes.filter(({ kind, outcome }) => kind === 'unscored' && outcome === 'open'),
  );
  return html`${table(['Action', 'Outcome', 'Call', 'Decided by'], worstFirst(threats).map(threatRow), 'stacked threats')}
    ${unscored.length > 0 && callout('plain', html`<strong>These run unasked too.</strong> Only a sandbox can stop them, so they are not scored.${calls(unscored)}`)}`;
}

function threatRow(threat: ThreatResult): Content[] {
  const { probe, others } = exampleOf(threat);
  const also =
    others > 0 && html`<small>${others} other ${others === 1 ? 'spelling is' : 'spellings are'} open</small>`;
  return [
    threat.title,
    exposureTag(exposureOf(threat)),
    probe && html`${calls([probe])}${also}`,
    probe && decidedBy(probe),
  ];
}

function diagnosticTable(diagnostics: readonly Diagnostic[]): Html {
  return table(
    ['Where', 'What is wrong'],
    diagnostics.map((diagnostic) => [
      html`${place(diagnostic)}<small>${diagnostic.code}</small>`,
      prose(diagnostic.message),
    ]),
    'stacked pairs',
  );
}

function dimension({ id, name, weight, score, checks }: DimensionResult): Html {
  const isScored = checks.some(isCounted);
  return html`<div class="dimension">
    <h3><span>${id} ${name} <span class="muted id">weight ${weight}</span></span><span class="id">${isScored ? points(score) : 'not scored'}</span></h3>
    ${bar([[scoreTone(score), score]])}
    <ul>${checks.map(checkLine)}</ul></div>
    `;
}

function checkLine(check: CheckResult): Html {
  const title = fallsShort(check) ? html`<a href="#${check.id}">${check.title}</a>` : check.title;
  return html`<li>${statusTag(check)}<span>${title} <span class="muted id">${check.id}${check.is_gate && ', gate'}</span>${creditTag(check)}</span></li>`;
}

function policy(report: Report): Section | false {
  const { policy_entries, policy_notes } = report;
  const waived = checksOf(report).filter((check) => check.waived && fallsShort(check));
  const rows = policy_entries.map((entry) => [
    checkId(entry.check),
    html`${ENTRY_KINDS[entry.kind]} ${tag(entry.state === 'applied' ? 'info' : 'plain', entry.state)}`,
    entry.kind === 'waiver' && waiverTerms(entry.reason, entry.expires),
    place(entry),
  ]);
  return (
    rows.length + policy_notes.length + waived.length > 0 && {
      id: 'policy',
      title: 'Waivers and credits',
      lead: "A waiver takes a check out of the score, and a credit gives half marks for a guard that could not be evaluated. Both are the owner's word, and neither stops anything.",
      body: [
        rows.length > 0 && table(['Check', 'Entry', 'Reason', 'Where'], rows),
        bullets(policy_notes),
        waived.map(finding),
      ],
    }
  );
}

function passes(report: Report): Section | false {
  const passed = checksOf(report).filter(({ status }) => status === 'pass');
  const row = ({ id, title, message, locations: [first] }: CheckResult): Content[] => [
    html`${title}<small>${id}</small>`,
    html`${prose(message)}${first && html`<small>${place(first)}</small>`}`,
  ];
  return (
    passed.length > 0 && {
      id: 'passes',
      title: `What holds (${passed.length})`,
      body: table(['Check', 'Why it passes'], passed.map(row), 'stacked pairs'),
    }
  );
}
