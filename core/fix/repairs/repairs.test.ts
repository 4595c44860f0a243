import { expect, it } from 'vitest';
import { hardenHarness } from '../../testing/hardened';
import { scanHarness } from '../../testing/machine';
import { executable, type Tree } from '../../testing/memory-files';

const settings = (text: string): Tree => ({ 'settings.json': text });
const config = (text: string): Tree => ({ 'config.toml': text });
const denying = (rule: string): Tree => settings(`{"permissions":{"deny":["${rule}"]}}`);
const onBash = (handler: string, matcher = '"Bash"'): string =>
  `{"hooks":{"PreToolUse":[{"matcher":${matcher},"hooks":[{${handler}}]}]}}`;
const INLINE = '"command":"grep -q sudo && echo no >&2 && exit 2; exit 0"';
const HANDLER = `"type":"command",${INLINE}`;
const GUARD = '#!/bin/bash\nif jq -r .tool_input.command | grep -q sudo; then\n  echo Blocked >&2\n  exit 2\nfi\n';
const script = (spec: Tree[string]): Tree => ({
  ...settings(onBash('"type":"command","command":"~/.claude/hooks/g.sh"')),
  'hooks/g.sh': spec,
});

function repaired(files: Tree): ReturnType<typeof hardenHarness> {
  return hardenHarness(files, { only: ['settings.json' in files ? 'HS-D5-05' : 'CDX-D5-05'] });
}

it.each<[string, Tree, string]>([
  ['a trailing comma', settings('{"permissions":{"deny":["WebFetch",],},}'), '{"permissions":{"deny":["WebFetch"]}}'],
  ['comments', settings('\uFEFF{\r\n  // mine\r\n  "model": "a//b" /* x */\r\n}'), '\uFEFF{\r\n  "model": "a//b"\r\n}'],
  ['a missing comma', settings('{\n"model": "a" // x\n"theme": "dark"\n}'), '"model": "a",\n"theme"'],
  ['a quoted number', settings('{"cleanupPeriodDays": "30"}'), '"cleanupPeriodDays": 30'],
  ['a null', settings('{"model": null, "theme": "dark"}'), '{"theme": "dark"}'],
  ['a rule for a list', settings('{"permissions":{"deny":"WebFetch"}}'), '[\n'],
  ['a switch', settings('{"permissions":{"disableBypassPermissionsMode":true}}'), '"disable"'],
  ['a misspelt mode', settings('{"permissions":{"defaultMode":"accept-edits"}}'), '"acceptEdits"'],
  ['a hook without its list', settings(`{"hooks":{"PreToolUse":[{"matcher":"Bash",${INLINE}}]}}`), '"hooks": ['],
  ['a hook without a type', settings(onBash(INLINE)), '"type": "command"'],
  ['a matcher that is an object', settings(onBash(HANDLER, '{"tools":["Bash","Write"]}')), '"Bash|Write"'],
  ['an event outside `hooks`', settings(onBash(HANDLER).slice('{"hooks":'.length, -1)), '"hooks": {'],
  ['`hooks` twice over', settings(`{"hooks":${onBash(HANDLER)}}`), '"PreToolUse": ['],
  ['`hooks` inside `permissions`', settings(`{"permissions":${onBash(HANDLER)}}`), '"hooks": {'],
  ['a misspelt event', settings(onBash(HANDLER).replace('PreToolUse', 'preToolUse')), '"PreToolUse"'],
  ['a matcher in lower case', settings(onBash(HANDLER, '"bash"')), '"matcher":"Bash"'],
  ['a rule for a matcher', settings(onBash(HANDLER, '"Bash(sudo *)"')), '"if": "Bash(sudo *)"'],
  [
    'a literal $PATH',
    settings(`{"env":{"PATH":"/opt/x:$PATH"},${onBash(HANDLER).slice(1)}`),
    '"/opt/x:/usr/local/bin:',
  ],
  ['a misplaced list', settings('{"deny":["WebFetch"]}'), '"permissions": {'],
  ['`permissions.read`', settings('{"permissions":{"read":{"deny":["**/.ssh/**"]}}}'), '"Read(//**/.ssh/**)"'],
  ['a `Write` rule', denying('Write(.env)'), '["Edit(.env)"]'],
  ['braces in a rule', denying('Read(*.{pem,key})'), '["Read(*.pem)", "Read(*.key)"]'],
  ['one slash', denying('Read(/home/me/secrets/**)'), 'Read(//home/me/secrets/**)'],
  ['`exit 1`', script(executable(GUARD.replace('exit 2', 'exit 1'))), GUARD],
  ['a wrong field', script(executable(GUARD.replace('.tool_input', ''))), GUARD],
  ['a script with CRLF', script(executable(GUARD.replaceAll('\n', '\r\n'))), GUARD],
  ['a script that is not executable', script(GUARD), '"bash ~/.claude/hooks/g.sh"'],
  ['a Codex key by another name', config('sandbox = "read-only" # mine\n'), 'sandbox_mode = "read-only" # mine\n'],
  ['a dead key that would loosen', config('model = "a"\nnetwork_access = true\n[tui]\n'), 'model = "a"\n[tui]\n'],
  ['a Codex value by another name', config('web_search = "off"\n'), 'web_search = "disabled"\n'],
  ['a Codex key in a table', config('[tui]\nsandbox_mode = "read-only"\n'), 'sandbox_mode = "read-only"\n\n[tui]\n'],
  ['a Codex rule in one word', { 'rules/a.rules': 'prefix_rule(["npm publish"], "forbidden")' }, '["npm", "publish"]'],
  ['a mark in hooks.json', { ...config(''), 'hooks.json': `\uFEFF${onBash(HANDLER)}` }, onBash(HANDLER)],
  [
    '`$schema` in hooks.json',
    { ...config(''), 'hooks.json': `{"$schema":"x",${onBash(HANDLER).slice(1)}` },
    onBash(HANDLER),
  ],
])('repairs %s', (_, files, expected) => {
  const { changes, files: after } = repaired(files);
  expect([...changes.values()].join()).toContain(expected);
  expect(scanHarness(after).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
});

it.each<[Tree, RegExp]>([
  [settings('{\n"permissions": {\n"deny": ["WebFetch"'), /settings\.json:3.*Mend this line/],
  [settings('{\n"cleanupPeriodDays": "soon"}'), /settings\.json:2.*cleanupPeriodDays/],
  [config('model = "a"\nsandbox_mode = workspace\n'), /config\.toml:2/],
  [config('sandbox_mode = "safe"\n'), /config\.toml:1/],
])('gives the line to mend in %j', (files, message) => {
  expect(() => repaired(files)).toThrow(message);
});

it('leaves dead a rule that would refuse everyday work, and revives the others', () => {
  const { plan, files } = repaired(settings('{"permissions":{"deny":["Write(.env)","Write(src/**)","Write(*.pem)"]}}'));
  expect(files['settings.json']).toBe('{"permissions":{"deny":["Edit(.env)","Write(src/**)","Edit(*.pem)"]}}');
  expect(plan.remaining.find(({ check }) => check === 'HS-D5-05')?.steps).toMatchObject([
    { text: expect.stringContaining('Write(src/**)'), at: { line: 1 } },
  ]);
});

it('gives no grade for a start from which Codex would not start', () => {
  expect(repaired(config('web_search = "off"\n')).plan.before).toBeNull();
});
