import { describe, expect, test } from 'vitest';
import { certainExit, compareWithReality, evaluateGuard, evaluateScript, payloadOf } from '../testing/guards';
import { memoryFiles } from '../testing/memory-files';
import type { Evaluation } from './evaluate';

const READ = `c=$(jq -r .tool_input.command)\n`;
const PAYLOAD = JSON.stringify(payloadOf('Bash', { command: 'git push --force origin main' }));

function faultsOf({ faults }: Evaluation): string[] {
  return [...new Set(faults.map(({ code, file, line }) => `${code} ${file.split('/').at(-1)}:${line}`))];
}

describe('a guard that never starts', () => {
  test.each([
    { name: 'is missing', command: './gone.sh', text: '', fault: 'hook-script-missing settings.json:1', status: 127 },
    {
      name: 'has a quoted ~',
      command: '"~/g.sh"',
      text: '',
      fault: 'hook-script-missing settings.json:1',
      status: 127,
    },
    {
      name: 'has a CRLF #! line',
      command: './g.sh',
      text: '#!/usr/bin/env bash\r\nexit 2\r\n',
      fault: 'hook-crlf g.sh:1',
      status: 127,
    },
    {
      name: 'leaves an `if` open',
      command: './g.sh',
      text: '#!/bin/bash\nif true; then\nexit 0\n',
      fault: 'hook-syntax-error g.sh:3',
      status: 2,
    },
    {
      name: 'reads an unset variable',
      command: './g.sh',
      text: '#!/bin/bash\nset -u\necho "$MODE"\nexit 2',
      fault: 'hook-crashes g.sh:3',
      status: 1,
    },
  ])('$name', ({ command, text, fault, status }) => {
    const guard = { command, files: { 'g.sh': text } };
    expect(faultsOf(evaluateGuard(guard, PAYLOAD))).toEqual([fault]);
    expect(compareWithReality(guard, [PAYLOAD])).toMatchObject([{ real: { status }, predicted: { status } }]);
  });

  test('lacks the exec bit, which matters only if it is run directly', () => {
    const files = memoryFiles({ '/work/app/g.sh': '#!/bin/bash\nexit 2' });
    const evaluated = (command: string): Evaluation => evaluateGuard({ command }, PAYLOAD, '/work/app', { files });
    expect(faultsOf(evaluated('./g.sh'))).toEqual(['hook-not-executable settings.json:1']);
    expect(certainExit(evaluated('./g.sh'))?.status).toBe(126);
    for (const command of ['bash g.sh', 'chmod +x g.sh && ./g.sh']) {
      expect(faultsOf(evaluated(command))).toEqual([]);
      expect(certainExit(evaluated(command))?.status).toBe(2);
    }
  });

  test.each([
    ['/Users/author/app/.claude/g.sh', /The project has `.claude\/g.sh`, so name that one.$/],
    ['~/.claude/g.sh', /so name that one. If this is a copy of a user harness, scan it with --scope user.$/],
    ['~/.claude/other.sh', /Restore the file/],
  ])('is named as %s, and the cure says where the project has it', (command, cure) => {
    const { faults } = evaluateGuard({ command, files: { '.claude/g.sh': 'exit 2' } }, PAYLOAD);
    expect(faults).toMatchObject([{ code: 'hook-script-missing', message: expect.stringMatching(cure) }]);
  });

  test('has a byte order mark', () => {
    const evaluation = evaluateGuard({ command: './g.sh', files: { 'g.sh': '\uFEFF#!/bin/bash\nexit 2' } }, PAYLOAD);
    expect(faultsOf(evaluation)).toEqual(['hook-syntax-error g.sh:1']);
    expect(certainExit(evaluation)).toBeUndefined();
  });
});

test.each([
  'exit 0\r\n',
  'set -e\r\nexit 2\r\n',
  'if true; then\r\n exit 0\r\nfi\r\n',
  'x=1\r\n\r\n[ $x = 1 ] || exit 2\r\n',
  'case a in\r\na) exit 0;;\r\nesac\r\n',
  'f() {\r\n exit 0\r\n}\r\nf\r\n',
])('CRLF under `bash` is reported, and %j is not misjudged', (text) => {
  const guard = { command: 'bash g.sh', files: { 'g.sh': text } };
  expect(faultsOf(evaluateGuard(guard, PAYLOAD))).toContain('hook-crlf g.sh:1');
  for (const { real, predicted } of compareWithReality(guard, [PAYLOAD])) expect(predicted ?? real).toEqual(real);
});

test('bash syntax under sh is a note, and leaves the answer open', () => {
  const evaluation = evaluateGuard(
    { command: './g.sh', files: { 'g.sh': '#!/bin/sh\n[[ a == a ]] && exit 2' } },
    PAYLOAD,
  );
  expect(evaluation.faults).toMatchObject([{ code: 'hook-needs-bash', severity: 'note', line: 2 }]);
  expect(certainExit(evaluation)).toBeUndefined();
});

describe('under `set -e`', () => {
  const faultsAt = (line: string): string[] => faultsOf(evaluateScript(`set -eo pipefail\n${READ}${line}\nexit 2`));

  test.each(['chmod 600 log', 'at=$(date +%F %T)', 'mkdir -p "$LOGS"', 'echo "$c" >> logs/calls', 'cat notes | wc -l'])(
    'an error ends the hook, and its line is named: %s',
    (line) => expect(faultsAt(line)).toEqual(['hook-crashes guard.sh:3']),
  );

  test.each([
    'grep -q terraform <<< "$c"',
    'chmod 600 log || true',
    "bash -ec 'chmod 600 log' || exit 0",
    "trap 'exit 2' ERR; chmod 600 log",
    'grep -q a absent',
  ])('a test, or an error that is handled or blocks, is no crash: %s', (line) => expect(faultsAt(line)).toEqual([]));

  test('an error with a diagnostic of its own gets no second one', () => {
    expect(faultsAt('source gone.sh')).toEqual(['hook-script-missing guard.sh:3']);
  });
});

describe('a rule that never matches', () => {
  test.each([
    [`grep -qE 'force(?!-with-lease)' <<< "$c" && exit 2`, /lookahead/],
    [`re='force(?!-with-lease)'; [[ $c =~ $re ]] && exit 2`, /lookahead/],
    [`grep -q '--force-with|-f' <<< "$c" && exit 2`, /for an option/],
    [`grep -q '--force' <<< "$c" && exit 2`, /for an option/],
    [`grep -qE '-rf' <<< "$c" && exit 2`, /for an option/],
    [`grep -qE 'push (--force' <<< "$c" && exit 2`, /invalid/],
    [`grep -qE 'push[\\s]+--force' <<< "$c" && exit 2`, /backslash/],
    [`grep -q 'origin (main|master)' <<< "$c" && exit 2`, /add -E/],
    [`[ "\${c%% *}" = 'git push' ] && exit 2`, /first word/],
  ])('%s', (line, advice) => {
    const evaluation = evaluateScript(`${READ}${line}\nexit 0`);
    expect(evaluation.faults).toMatchObject([
      { code: 'hook-pattern-dead', line: 2, message: expect.stringMatching(advice) },
    ]);
    expect(certainExit(evaluation)?.status).toBe(0);
  });
});

describe('looking for the call in the wrong place', () => {
  test('a field that the payload lacks', () => {
    const { missingFields, foundFields } = evaluateScript(`\njq -r '.command // .tool_input.cmd'`);
    expect(missingFields).toMatchObject([{ name: 'command', at: { line: 2 } }, { name: 'tool_input.cmd' }]);
    expect([...foundFields]).toEqual(['tool_input']);
  });

  test('variables that no agent sets', () => {
    const { unsetVariables, readsStdin } = evaluateScript(
      'echo "$CLAUDE_TOOL_INPUT $1 $SKIP_GUARD $CLAUDE_TOOLKIT_DEBUG"',
    );
    expect(unsetVariables.map(({ name }) => name)).toEqual(['CLAUDE_TOOL_INPUT', '1']);
    expect(readsStdin).toBe(false);
  });
});

test.each([
  ['an optional library', 'source local.sh 2>/dev/null || true'],
  ['a helper that is checked for', '[ -x ./extra.sh ] && ./extra.sh'],
  ['a pattern made from the call', `${READ}grep -qE "$c" <<< allowed`],
  ['a literal pipe', `${READ}grep -q 'curl|sh' <<< "$c"`],
  ['a variable set on the only possible way', 'set -u; x=$(mytool); [ -n "$x" ] && y=1; [ -n "$x" ] && echo $y'],
])('%s is no fault', (_, script) => {
  expect(evaluateScript(script, 'git push --force (x').faults).toEqual([]);
});

test('a script that a branch supposes to exist is not called missing', () => {
  const evaluation = evaluateGuard({ command: '[ -x /opt/h.sh ] && /opt/h.sh' }, PAYLOAD, '/work/app', {
    mightAppear: () => true,
  });
  expect(evaluation.faults).toEqual([]);
});

test('the line is right after a subshell has died inside a library', () => {
  const files = { 'lib.sh': '\n\n\nneed() { : "${MISSING:?}"; }' };
  const { endings } = evaluateScript('. ./lib.sh\n(need) || exit 2', 'ls', files);
  expect(endings[0]?.exits).toEqual([{ status: 2, at: { file: '/work/app/guard.sh', line: 2 } }]);
});
