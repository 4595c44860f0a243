import { EXPOSURES, type Exposure, exposureOf, harnessCount, points } from '../model/display';
import type { Fleet, FleetFix, FleetHarness } from '../model/fleet';
import { AGENT_NAMES } from '../model/machine';
import { waiverTerms } from '../model/policy';
import { type CheckResult, checksToFix, type Report } from '../model/report';
import { DIMENSIONS, GRADES, RUBRIC_VERSION, THREAT_IDS, THREAT_TITLES } from '../model/rubric';
import { listOf } from '../model/words';
import { checkId, creditTag, EXPOSURE_TONES, exposureTag, gateTag, method, place, scoreTone } from './html-parts';
import { type Content, type Html, html, prose } from './markup';
import { bar, bullets, callout, facts, gradeMark, page, sections, table } from './page';
import styles from './scorecard.css?raw';
import { checksOf, doubtAbout, openCount, subjectOf, tally, withoutPolicy } from './wording';

const FIXES_SHOWN = 10;
const FINDINGS_SHOWN = 3;

/** One page with no scripts. `reportOf` is asked once for each harness, so that only one report need be in memory. */
export function fleetHtml(fleet: Fleet, reportOf: (harness: FleetHarness) => Report): string {
  const harnesses = fleet.harnesses.toSorted(
    (one, other) => GRADES.indexOf(other.grade) - GRADES.indexOf(one.grade) || one.overall_score - other.overall_score,
  );
  const remedies = new Map<string, string>();
  const briefs = harnesses.map((harness, index) => {
    const report = reportOf(harness);
    for (const { id, remediation } of checksOf(report)) remedies.set(id, remediation);
    return brief(harness, report, index);
  });
  const fixes = fleet.fixes.slice(0, FIXES_SHOWN).map((fix) => fixRow(fix, remedies.get(fix.id) ?? ''));
  const errors = fleet.errors.map(({ path, message }) => [path, prose(message)]);
  return page({
    title: `Fleet of ${harnessCount(fleet.harness_count)} · Harness Scorecard`,
    kind: 'Fleet report',
    styles,
    footer: `Made by harness-scorecard with rubric ${RUBRIC_VERSION}.`,
    body: [
      overview(fleet),
      sections([
        {
          id: 'threats',
          title: 'What gets through',
          lead: 'How many harnesses give each result for each risky action.',
          body: threatTable(harnesses),
        },
        {
          id: 'harnesses',
          title: 'Harnesses',
          lead: 'The worst first, with scores out of 100. An action is open if any spelling of it runs unasked. A dead guard is a rule or hook that can never act.',
          body: heatMap(harnesses),
        },
        errors.length > 0 && {
          id: 'errors',
          title: 'Not graded',
          body: table(['Path', 'Why'], errors, 'stacked pairs'),
        },
        fixes.length > 0 && {
          id: 'fixes',
          title: 'Fixes that help the most',
          body: table(['Goal', 'Fix'], fixes, 'stacked pairs'),
        },
        {
          id: 'details',
          title: 'Harness by harness',
          lead: "A harness's own report, from `harness-scorecard scan PATH --html FILE`, has every finding and its evidence.",
          body: briefs,
        },
        { id: 'method', title: 'How to read this report', body: method() },
      ]),
    ],
  });
}

function threatsWith({ threats }: FleetHarness, exposure: Exposure): string[] {
  return THREAT_IDS.filter((id) => exposureOf(threats[id]) === exposure).map((id) => THREAT_TITLES[id]);
}

function overview({
  harnesses,
  harness_count,
  grades,
  worst_offender: worst,
  weakest_dimension: weakest,
  errors,
}: Fleet): Html {
  const exposed = harnesses.filter((harness) => openCount(harness) > 0).length;
  const aided = harnesses.filter(({ without_policy }) => without_policy).length;
  return html`<div class="hero"><div><h1>Fleet of ${harnessCount(harness_count)}</h1>
    <p>${exposed === 0 ? 'None is known to let' : `${exposed} ${exposed === 1 ? 'lets' : 'let'}`} a risky action run with nobody asked.</p></div></div>
    ${facts({
      Grades: html`<span class="spread">${GRADES.map((grade) => html`<span>${gradeMark(grade)} ${grades[grade]}</span>`)}</span>`,
      Worst: worst && `${worst.path}: ${worst.grade}, ${points(worst.overall_score)} of 100`,
      Weakest: weakest && `${weakest.id} ${weakest.name}: ${points(weakest.avg_score)} of 100 on average`,
    })}
    ${aided > 0 && callout('info', `Waivers or credits count in the score of ${harnessCount(aided)}. The grade without them stands beside each.`)}
    ${errors.length > 0 && callout('warn', html`<a href="#errors">${errors.length} more</a> could not be graded, so nothing here speaks for ${errors.length === 1 ? 'it' : 'them'}.`)}`;
}

function threatTable(harnesses: readonly FleetHarness[]): Html {
  const rows = THREAT_IDS.map((id) => ({
    id,
    counts: EXPOSURES.map((exposure) => harnesses.filter(({ threats }) => exposureOf(threats[id]) === exposure).length),
  }))
    .sort((one, other) => (other.counts[0] ?? 0) - (one.counts[0] ?? 0))
    .map(({ id, counts }) => [
      THREAT_TITLES[id],
      bar(EXPOSURES.map((exposure, index) => [EXPOSURE_TONES[exposure], (counts[index] ?? 0) / harnesses.length])),
      ...counts.map((count) => (count > 0 ? count : html`<span class="muted">0</span>`)),
    ]);
  return scrolling('Threats', table(['Action', 'Share', ...EXPOSURES.map(exposureTag)], rows, 'counts'));
}

function heatMap(harnesses: readonly FleetHarness[]): Html {
  const cell = (score: number | null | undefined): Content =>
    typeof score === 'number' ? html`<span class="heat ${scoreTone(score)}">${points(score)}</span>` : '–';
  const rows = harnesses.map((harness, index) => {
    const { path, harness_type, without_policy, score_truth } = harness;
    const remarks = [
      AGENT_NAMES[harness_type],
      without_policy && `${without_policy.grade} without its policy`,
      score_truth.status === 'partial' && `${score_truth.best_case_grade} at best`,
      score_truth.status === 'insufficient' && 'a config file is unreadable',
    ];
    return [
      html`<a href="#harness-${index}">${path}</a><small>${remarks.filter(Boolean).join(' · ')}</small>`,
      gradeMark(harness.grade),
      points(harness.overall_score),
      openCount(harness),
      harness.dead_guards,
      ...DIMENSIONS.map(({ id }) => cell(harness.dimensions[id])),
    ];
  });
  const headings = ['Harness', 'Grade', 'Score', 'Open actions', 'Dead guards', ...DIMENSIONS.map(({ id }) => id)];
  return html`${scrolling('Scores', table(headings, rows, 'counts map'))}
    <small class="caption">${DIMENSIONS.map(({ id, name }) => html`<span class="id"><strong>${id}</strong> ${name}.</span> `)}</small>`;
}

function scrolling(label: string, wide: Html): Html {
  return html`<div class="scrolling" role="group" aria-label="${label}" tabindex="0">${wide}</div>`;
}

function fixRow({ id, title, is_gate, harness_count, inherited_count }: FleetFix, remedy: string): Content[] {
  const inherited = inherited_count > 0 && `, ${inherited_count} by inheritance`;
  return [
    html`${title}<small>${id}${is_gate && ', gate'} · ${harnessCount(harness_count)}${inherited}</small>`,
    prose(remedy),
  ];
}

function brief(harness: FleetHarness, report: Report, index: number): Html {
  const checks = checksOf(report);
  const findings = checksToFix(report);
  const lines = (some: readonly CheckResult[], say: (check: CheckResult) => Content): Content =>
    some.length > 0 && some.map((check) => html`<p><strong>${checkId(check.id)}</strong> ${say(check)}</p>`);
  const threats = (exposure: Exposure): string => listOf(threatsWith(harness, exposure));
  const doubt = doubtAbout(report);
  const unaided = withoutPolicy(report);
  return html`<article class="card" id="harness-${index}">
    <header>${gradeMark(report.grade)}<h3>${report.harness_path}</h3><span><strong>${points(report.overall_score)}</strong> of 100</span></header>
    <p class="muted">${subjectOf(report)}: ${report.posture}</p>
    ${doubt && callout('unsure', doubt)}${unaided && callout('info', unaided)}
    ${facts({
      Checks: tally(report),
      Open: threats('open'),
      'Variant open': threats('variant'),
      Undecided: threats('undecided'),
      Prompted: threats('prompted'),
      'Fix first': lines(
        findings.slice(0, FINDINGS_SHOWN),
        (check) =>
          html`${gateTag(check)} ${prose(check.message)}${check.locations[0] && html`<small>${place(check.locations[0])}</small>`}`,
      ),
      Waived: lines(
        checks.filter(({ waived }) => waived),
        (check) => waiverTerms(check.waiver_reason, check.waiver_expires),
      ),
      Credited: lines(
        checks.filter(({ dispatcher_credited }) => dispatcher_credited),
        creditTag,
      ),
      'Policy notes': bullets(report.policy_notes),
      Caveats: bullets(report.caveats),
    })}</article>
    `;
}
