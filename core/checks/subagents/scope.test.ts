import { expect, it } from 'vitest';
import { bypassing, subagent } from '../../testing/claude';
import { checkOf, scanHarness } from '../../testing/machine';

it.each([
  ['tools: [Read]', 'partial'],
  ['disallowedTools: Bash', 'partial'],
  ['tools: ["*"]', 'fail'],
  ['tools: Read, *', 'fail'],
  ['tools: []', 'fail'],
  ['disallowedTools: []', 'fail'],
])('with `%s`, scope is a %s', (header, status) => {
  expect(checkOf(scanHarness(bypassing({}, {}, subagent('helper', header))), 'HS-D7-03').status).toBe(status);
});
