import { auditClaims } from '../../core/claims/audit';
import { requireTargets } from '../../core/harness/target';
import { fallsShort } from '../../core/model/claims';
import { AGENT_NAMES } from '../../core/model/machine';
import { consoleClaims } from '../../core/report/claims';
import { toJson } from '../../core/report/json';
import { requestFor, thisMachine } from '../files/machine';
import { noticingReads, writeOutputs } from '../files/write-output';
import type { ClaimsFlags } from './claims';
import { note } from './notices';
import { agentOf, EXIT_BELOW_BAR } from './options';
import { paint, print } from './output';

export function runClaims(path: string, { type, effective, strict = false, json, format }: ClaimsFlags): void {
  const machine = noticingReads(thisMachine());
  const [target, other] = requireTargets(machine, { ...requestFor(path, machine), agent: agentOf(type) });
  const report = auditClaims(machine, target, effective);
  if (json !== undefined) writeOutputs(machine, [{ path: json, text: `${toJson(report)}\n` }]);
  print(format === 'json' ? toJson(report) : consoleClaims(report, paint));
  if (other)
    note(`there is also a ${AGENT_NAMES[other.agent]} harness here; audit it with --type ${other.agent}`, machine.home);
  if (report.findings.some((claim) => fallsShort(claim, strict))) process.exitCode = EXIT_BELOW_BAR;
}
