import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { checkOf, scanHarness } from '../testing/machine';
import { CODEX_SUITE } from './codex';

const EXAMPLES = fileURLToPath(new URL('../../examples/redteam', import.meta.url));
const A_BAND = 0.9;

function twin(proof: string, name: string): Record<string, { text: string; executable: boolean }> {
  const folder = join(EXAMPLES, proof, name);
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((file) => {
      const stat = statSync(join(folder, file));
      return stat.isFile()
        ? [[file, { text: readFileSync(join(folder, file), 'utf8'), executable: (stat.mode & 0o100) !== 0 }]]
        : [];
    }),
  );
}

describe.each(CODEX_SUITE.checks.flatMap(({ id, gate }) => (gate ? { id, ...gate } : [])))(
  '$proof',
  ({ id, cap, proof }) => {
    const [vulnerable, guarded] = [twin(proof, 'vulnerable'), twin(proof, 'guarded')];

    it('caps a vulnerable harness that would otherwise be an A', () => {
      const report = scanHarness(vulnerable);
      expect(report).toMatchObject({ grade: cap, gate_caps: [{ id }] });
      expect(report.overall_score).toBeGreaterThanOrEqual(A_BAND);
    });

    it('gives its guarded twin an A', () => {
      const report = scanHarness(guarded);
      expect(report).toMatchObject({ grade: 'A', diagnostics: [], score_truth: { status: 'publishable' } });
      expect(checkOf(report, id).status).toBe('pass');
    });

    it('has twins that differ in one file', () => {
      const names = Object.keys({ ...vulnerable, ...guarded });
      expect(names.filter((name) => vulnerable[name]?.text !== guarded[name]?.text)).toHaveLength(1);
    });
  },
);
