import { ADAPTERS } from './agents';
import { InputError } from './model/errors';
import { AGENTS, type Agent } from './model/machine';
import type { Explanation } from './model/report';
import { dimensionOf } from './model/rubric';

export function explainAll(agent: Agent): Explanation[] {
  return ADAPTERS[agent].checks.map((check) => {
    const { id, name } = dimensionOf(check.id);
    return {
      id: check.id,
      title: check.title,
      dimension: { id, name },
      weight: check.weight,
      severity: check.severity,
      detectability: check.detectability,
      is_gate: check.gate !== undefined,
      gate_cap: check.gate?.cap ?? null,
      failure_mode: check.failureMode,
      remediation: check.remediation,
      redteam_proof: check.gate ? `examples/redteam/${check.gate.proof}` : null,
      judged_by: check.judgedBy,
      snippet: check.snippet ?? null,
    };
  });
}

export function explain(id: string): Explanation {
  const all = AGENTS.flatMap(explainAll);
  const found = all.find((explanation) => explanation.id === id.trim().toUpperCase());
  if (!found) throw new InputError(`there is no check "${id}". The checks are: ${all.map((one) => one.id).join(', ')}`);
  return found;
}
