import { expect, it } from 'vitest';
import { hook, hooked } from '../../testing/claude';
import { checkOf, scanHarness } from '../../testing/machine';

const saying = (text: string): string =>
  `jq '{hookSpecificOutput: {hookEventName: "PostToolUse", additionalContext: (.tool_response | tostring | ${text})}}'`;

it.each([
  ['reports the size of a result', saying('"\\(length) characters"'), 'fail'],
  ['warns of a long result', '[ "$(jq .tool_response | wc -c)" -gt 280 ] && echo long >&2 && exit 2; exit 0', 'fail'],
  ['warns of an order', saying('select(test("ignore.*previous"; "i")) | "Mind this result."'), 'pass'],
])('a hook that %s', (_, command, status) => {
  expect(checkOf(scanHarness(hooked(hook('PostToolUse', command))), 'HS-D3-02').status).toBe(status);
});
