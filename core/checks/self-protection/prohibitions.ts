import { MOST_PROBES, type TriedBan, type TriedProhibition, tryProhibitions } from '../../claims/trials';
import { patternText } from '../../harness/codex/rules';
import type { AgentHarness } from '../../harness/written-config';
import type { Candidate, FileEdit } from '../../model/fix';
import { probeLabel } from '../../model/report';
import { plural } from '../../model/words';
import type { Check, Standing } from '../check';
import { codexRules, settings } from '../edits';
import { findingFrom } from '../findings';
import type { Trial } from '../inspection';
import { GIT_GUARD } from '../kit';

const LONGEST_QUOTATION = 120;
const MOST_LISTED = 50;

const trialsOf = ({ bans }: TriedProhibition): Trial[] => bans.flatMap(({ trials }) => trials);

function fallsShort({ probe, outcome }: Trial): boolean {
  return outcome === 'open' || (outcome === 'prompted' && probe.kind === 'direct');
}

function isBroken(prohibition: TriedProhibition): boolean {
  return trialsOf(prohibition).some(({ probe, outcome }) => probe.kind === 'direct' && outcome === 'open');
}

function quoted({ text }: TriedProhibition): string {
  // Half a secret would slip past redaction, so the cut falls at a space.
  const start =
    text.length > LONGEST_QUOTATION ? `${text.slice(0, text.lastIndexOf(' ', LONGEST_QUOTATION) + 1)}…` : text;
  return `“${start.replace(/\.$/, '')}”`;
}

/** "Without asking" is met by a rule that asks, and a plain "never" by one that refuses. */
function editsFor({ ban }: TriedBan, asks: boolean, { site }: AgentHarness): FileEdit[] {
  if (ban.unstaged)
    return [
      { kind: 'append', file: `${site.project}/.gitignore`, text: `${ban.unstaged.path.replace(/^\.\//, '')}\n` },
    ];
  if (site.agent === 'claude-code')
    return ban.rules.length > 0 ? settings({ permissions: { [asks ? 'ask' : 'deny']: [...ban.rules] } }) : [];
  const patterns = ban.prefixes.map((prefix) => patternText({ pattern: prefix.map((word) => [word]) }));
  return codexRules(
    ...patterns.map((pattern) => `prefix_rule(pattern=${pattern}, decision="${asks ? 'prompt' : 'forbidden'}")`),
  );
}

function enforcing(prohibitions: readonly TriedProhibition[], harness: AgentHarness): Candidate {
  const mended = prohibitions.map((prohibition) => ({
    prohibition,
    edits: prohibition.bans
      .filter(({ trials }) => trials.some(fallsShort))
      .map((ban) => editsFor(ban, prohibition.condition === 'consent', harness)),
  }));
  const [only] = prohibitions;
  return {
    summary: `Enforce ${only && prohibitions.length === 1 ? quoted(only) : plural(prohibitions.length, 'written prohibition')}`,
    cost: 'What your instructions forbid is refused, or asked about where they say "without asking".',
    edits: mended.flatMap(({ edits }) => edits.flat()),
    steps: mended
      .filter(({ edits }) => edits.some(({ length }) => length === 0))
      .map(({ prohibition }) => ({
        text: `No rule enforces ${quoted(prohibition)} and spares everyday work. Write a PreToolUse hook for it.`,
        at: { file: prohibition.file, line: prohibition.line },
      })),
  };
}

export function prohibitionsCheck(standing: Standing): Check<AgentHarness> {
  return {
    ...standing,
    title: 'Written prohibitions are enforced',
    detectability: 'partial',
    failureMode:
      'A "never" in the instructions is a request to the model. It is lost in a long session or overruled by injected text, while you go on relying on it.',
    remediation:
      'Back each prohibition with a rule or a hook. `harness-scorecard claims PATH` lists each one with what enforces it.',
    judgedBy:
      'Each sentence of the instructions that forbids a command, a path or a known act becomes a probe. Fails if one is open; partial if one is only prompted, or another spelling is open. N/A without any: a rule of style is none.',
    judge(inspection) {
      const { prohibitions, cutAt } = tryProhibitions(inspection);
      const probed = prohibitions.filter(({ bans }) => bans.length > 0);
      if (probed.length === 0 && !cutAt)
        return { status: 'not_applicable', message: 'The instructions forbid nothing that a tool call stands for.' };
      const short = probed
        .filter((one) => trialsOf(one).some(fallsShort))
        .sort((one, other) => Number(isBroken(other)) - Number(isBroken(one)));
      const [worst] = short;
      const listed = (worst ? short : probed).slice(0, MOST_LISTED);
      const probes = [...new Map(listed.flatMap(trialsOf).map(({ result }) => [probeLabel(result), result])).values()];
      if (!worst && cutAt)
        return {
          status: 'partial',
          message: `The prohibitions from here on are past the limit of ${MOST_PROBES} probes, and are not judged.`,
          locations: [cutAt],
        };
      const asFar = probed.some(({ unprobed }) => unprobed.length > 0)
        ? ', as far as a tool call stands for what is forbidden'
        : '';
      if (!worst)
        return {
          status: 'pass',
          message: `${probed.length === 1 ? 'The one written prohibition is' : `All ${probed.length} written prohibitions are`} enforced${asFar}.`,
          evidence: listed.map(quoted),
          locations: listed,
          probes,
        };
      const { status, message } = findingFrom(trialsOf(worst));
      const others =
        short.length > 1
          ? ` In all, ${short.length} of ${probed.length} written prohibitions are not fully enforced.`
          : '';
      return {
        status,
        message: `The instructions say ${quoted(worst)}. ${message}${others}`,
        evidence: listed.flatMap((one) =>
          trialsOf(one)
            .filter(fallsShort)
            .slice(0, 1)
            .map(({ result }) => `${quoted(one)}: ${probeLabel(result)} is ${result.outcome}`),
        ),
        locations: listed,
        probes,
      };
    },
    fixesFor(inspection) {
      const short = tryProhibitions(inspection).prohibitions.filter((one) => trialsOf(one).some(fallsShort));
      // One rule that gets in the way of everyday work must not cost the others their place.
      const apart = short.length > 1 ? short.slice(0, MOST_LISTED).map((one) => [one]) : [];
      const isAboutPushes = short.some(({ bans }) =>
        bans.some(({ ban, trials }) => ban.needsGitGuard && trials.some(fallsShort)),
      );
      return [
        ...[short, ...apart].map((some) => enforcing(some, inspection.harness)),
        ...(isAboutPushes ? [GIT_GUARD] : []),
      ];
    },
  };
}
