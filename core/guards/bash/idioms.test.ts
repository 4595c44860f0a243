import { describe, expect, test } from 'vitest';
import { bashIdioms } from '../../testing/guard-samples';
import { compareWithReality, payloadOf } from '../../testing/guards';

const NEIGHBOURS = {
  'lib.sh': 'LIBRARY=loaded\nshout() { echo "$1!"; }\nreturn $#\necho unreached\n',
  'child.sh': '#!/bin/bash\necho "child $# $V"\nexit 3\n',
  'list.txt': '# a comment\none\n\n two words',
  'rules/a': 'one rule\n',
  'rules.json': '{"deny": ["Bash(git push:*)", "Read(.env)"], "limit": 3}\n',
};
const PAYLOAD = JSON.stringify(payloadOf('Bash', { command: 'git push origin "main"' }));

describe.each([
  { name: 'words', floor: 0.9 },
  { name: 'control', floor: 0.9 },
  { name: 'tools', floor: 0.65 },
])('the idioms in $name.txt', ({ name, floor }) => {
  test('end as they do under real bash, or are unknown', () => {
    const results = bashIdioms(name).flatMap((script) =>
      compareWithReality({ command: 'bash guard.sh', files: { ...NEIGHBOURS, 'guard.sh': script } }, [PAYLOAD]).map(
        ({ real, predicted }) => ({ script, real, predicted }),
      ),
    );
    const decided = results.filter(({ predicted }) => predicted);
    for (const { script, real, predicted } of decided) expect.soft(predicted, script).toEqual(real);
    expect(decided.length / results.length).toBeGreaterThanOrEqual(floor);
  });
});
