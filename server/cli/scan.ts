import { type Command, Option } from 'commander';
import { requireTargets } from '../../core/harness/target';
import { InputError } from '../../core/model/errors';
import { AGENT_NAMES, SCOPES, type Scope } from '../../core/model/machine';
import { type Grade, isWorse } from '../../core/model/rubric';
import { consoleReport } from '../../core/report/console';
import { toJson } from '../../core/report/json';
import { scan } from '../../core/scan';
import { requestFor, thisMachine } from '../files/machine';
import { noticingReads, writeOutputs } from '../files/write-output';
import {
  type AgentChoice,
  agentOf,
  EXIT_BELOW_BAR,
  type Format,
  formatOption,
  minGradeOption,
  typeOption,
} from './options';
import { paint, print } from './output';
import { addPolicyOptions, type PolicyFlags, policyFrom } from './policy-options';

const FILES = {
  json: 'write the report as JSON, which `diff` takes as a baseline',
  html: 'write one self-contained page, to send or print',
  sarif: 'write SARIF 2.1.0 for code scanning',
  badge: 'write an SVG badge',
  summary: 'append a Markdown summary, as to $GITHUB_STEP_SUMMARY',
} as const;
type FileKind = keyof typeof FILES;

interface ScanFlags extends PolicyFlags, Partial<Record<FileKind, string>> {
  readonly type: AgentChoice;
  readonly scope?: Scope;
  readonly effective?: boolean;
  readonly minGrade: Grade;
  readonly explain?: boolean;
  readonly format: Format;
}

export function addScan(program: Command): void {
  const command = program
    .command('scan')
    .summary('grade one harness')
    .description('Grade one harness. Exits 0 at or above the bar, 1 below it, 2 if the input is unusable.')
    .argument('<path>', 'a project, its .claude or .codex, or a folder that holds the config files')
    .addOption(typeOption())
    .addOption(new Option('--scope <scope>', 'grade it as this kind of harness instead of guessing').choices(SCOPES))
    .option('--effective', "add this machine's managed and user settings, plugins and recorded trust")
    .addOption(minGradeOption())
    .option('--explain', 'show the probes, reasons and fix of every check that falls short')
    .addOption(formatOption());
  for (const [kind, help] of Object.entries(FILES)) command.option(`--${kind} <file>`, help);
  addPolicyOptions(command, 'all').action(run);
}

async function run(path: string, flags: ScanFlags): Promise<void> {
  const machine = noticingReads(thisMachine());
  const [target, other] = requireTargets(machine, {
    ...requestFor(path, machine),
    agent: agentOf(flags.type),
    scope: flags.scope,
  });
  const inventory = flags.format === 'json' || flags.json !== undefined;
  const report = scan(machine, target, { ...policyFrom(flags, machine), effective: flags.effective, inventory });
  const wanted = (Object.keys(FILES) as FileKind[]).filter((kind) => flags[kind] !== undefined);
  if (wanted.length > 0) {
    const { HARNESS_DOCUMENTS } = await import('../fleet/documents');
    const scanned = { machine, target, report, workingFolder: process.cwd() };
    const outputs = wanted.map((kind) => ({
      path: flags[kind] ?? '',
      text: HARNESS_DOCUMENTS[kind](scanned),
      append: kind === 'summary',
    }));
    writeOutputs(machine, outputs);
  }
  print(flags.format === 'json' ? toJson(report) : consoleReport(report, paint, flags.explain === true));
  if (other && machine.files.stat(other.folder))
    process.stderr.write(
      `note: there is also a ${AGENT_NAMES[other.agent]} harness here; grade it with --type ${other.agent}\n`,
    );
  if (report.score_truth.status === 'insufficient') throw new InputError(report.score_truth.reasons.join(' '));
  if (isWorse(report.grade, flags.minGrade)) process.exitCode = EXIT_BELOW_BAR;
}
