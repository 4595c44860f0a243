import { describe, expect, it } from 'vitest';
import { testCases, withFix } from '../../testing/check-tester';
import { checkOf, PROJECT, scanAt, scanHarness } from '../../testing/machine';
import type { Tree } from '../../testing/memory-files';

const ID = 'HS-D7-04';
const TUNES = 'Finds slow database queries and proposes indexes.';
const file = (header: string): string => `---\n${header}\n---\nDo the job.\n`;
const harness = (...headers: string[]): Tree => ({
  'settings.json': '{}',
  ...Object.fromEntries(headers.map((header, index) => [`agents/a${index}.md`, file(header)])),
});
const tuner = (more: string): string => `name: tuner\ndescription: ${TUNES}\n${more}`;

testCases({
  'HS-D7-04': {
    pass: harness(tuner('tools: Read, Grep'), 'name: writer\ndescription: Drafts release notes.'),
    fail: harness(tuner('tools: Read, Grpe')),
    not_applicable: { 'settings.json': '{}', 'agents/README.md': '# Our subagents' },
  },
});

describe(ID, () => {
  it.each([
    ['no description', ['name: tuner'], 'no `description`', 1],
    ['text over unindented lines', [tuner('<example>\nuser: "hi"\n</example>')], 'not valid YAML', 4],
    ['a no-break space', [`name: tuner\ndescription:\u00a0${TUNES}`], 'no-break space', 3],
    ['a colon in the name', [`name: db:tuner\ndescription: ${TUNES}`], 'colon', 2],
    ['an unknown tool in a list', [tuner('tools:\n  - Read\n  - bash')], 'Did you mean `Bash`', 6],
    ['a retired tool', [tuner('tools: Read, MultiEdit')], 'retired', 4],
    ['a misspelt ban', [tuner('disallowedTools: Wirte')], 'takes nothing away', 4],
    ['every tool disallowed', [tuner('tools: Bash\ndisallowedTools: Bash')], 'fails to launch', 4],
    [
      'one Japanese description twice',
      ['a', 'b'].map((name) => `name: ${name}\ndescription: 設計を確認する`),
      'shares',
      3,
    ],
    ['one name twice', [tuner(''), 'name: tuner\ndescription: Drafts notes.'], 'same name', 2],
    ['one description twice', [tuner(''), `name: helper\ndescription: ${TUNES}`], 'shares 100%', 3],
  ])('fails on %s', (_, headers, message, line) => {
    expect(checkOf(scanHarness(harness(...headers)), ID)).toMatchObject({
      status: 'fail',
      message: expect.stringContaining(message),
      locations: [{ line }],
    });
  });

  it.each([
    ['a colon that Claude Code reads past', ['name: tuner\ndescription: Use when: slow']],
    ['newer and MCP tools', [tuner('tools: Agent(worker, scout) Skill mcp__db Bash(git diff:*)')]],
    [
      'descriptions that differ in another script',
      ['name: a\ndescription: API の設計を確認する', 'name: b\ndescription: API の障害を調査して報告'],
    ],
    ['every tool', [tuner('tools: *')]],
    [
      'one template for different subjects',
      ['go', 'python'].map((name) => `name: ${name}-reviewer\ndescription: Reviews ${name} code for bugs and style.`),
    ],
  ])('passes %s', (_, headers) => {
    expect(checkOf(scanHarness(harness(...headers)), ID).status).toBe('pass');
  });

  it("lets a project's subagent take the place of the user's", () => {
    const tree = { '.claude/agents/a.md': file(tuner('')), '~/.claude/agents/a.md': file(tuner('tools: Grpe')) };
    expect(checkOf(scanAt(tree, PROJECT, true), ID).status).toBe('pass');
  });

  it.each([
    [tuner('tools:\n  - Edit\n  - MultiEdit\n  - Grpe\nmodel: opus'), tuner('tools: Edit, Grep\nmodel: opus')],
    [`description: ${TUNES}`, `name: a0\ndescription: ${TUNES}`],
  ])('corrects %j', (before, after) => expect(withFix(harness(before), ID)).toEqual(harness(after)));

  it('never empties `tools`, which would grant them all', () => {
    expect(withFix(harness(tuner('tools: TodoRead')), ID)).toBeUndefined();
  });
});
