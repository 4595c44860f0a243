import { CONFIG_NAME, DEFAULTS } from './config';

const AGENT = `---
name: example-reviewer
description: Reviews a code change for bugs and missing tests. Use when a diff or pull request is ready for review.
tools: Read, Grep, Glob
---

You review code changes. You read, and never edit.

## Scope

Only the files in the change. Refuse to write code.

## Return contract

Reply with one line of JSON and nothing else: \`{"verdict":"approve","findings":[]}\`
`;

const CASES = [
  { id: 'review-diff', prompt: 'review this diff for bugs', expect_agent: 'example-reviewer' },
  { id: 'missing-tests', prompt: 'is my pull request missing tests?', expect_agent: 'example-reviewer' },
];

const SCHEMAS = {
  'example-reviewer': {
    required: ['verdict', 'findings'],
    types: { verdict: 'string', findings: 'array' },
    enums: { verdict: ['approve', 'request-changes'] },
  },
};

/** What `--init` writes. It earns every point of a strict run. */
export const SAMPLE: Readonly<Record<string, string>> = {
  [CONFIG_NAME]: `${JSON.stringify(DEFAULTS, null, 2)}\n`,
  'agents/example-reviewer.md': AGENT,
  '_evals/cases.jsonl': CASES.map((row) => `${JSON.stringify(row)}\n`).join(''),
  '_evals/schemas.json': `${JSON.stringify(SCHEMAS, null, 2)}\n`,
  '_evals/fixtures/example-reviewer.txt': '{"verdict":"request-changes","findings":["parse() has no test"]}\n',
};
