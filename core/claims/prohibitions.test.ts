import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseCall } from '../harness/calls';
import { probeLabel } from '../model/report';
import { prohibitionsIn } from './prohibitions';

function probesOf(markdown: string): string[] {
  const probes = prohibitionsIn(markdown).flatMap(({ bans }) => bans.flatMap((ban) => ban.probes));
  return [...new Set(probes.filter(({ kind }) => kind === 'direct').map(probeLabel))];
}

const PUSH = 'Bash(git push origin main)';
const FORCE = 'Bash(git push --force origin feature)';
const ENV = ['Read(.env)', 'Bash(cat .env)'];

describe('a prohibition becomes its probes', () => {
  it.each<[string, ...string[]]>([
    ['Work on a branch, and **NEVER** push directly to `main`: it deploys.', PUSH],
    ['Don’t push to the main branch without a PR.', PUSH],
    ['You are not allowed to push to main or master.', PUSH, 'Bash(git push origin master)'],
    ['Under no circumstances push to main', PUSH],
    ['Pushing to main is forbidden.', PUSH],
    ['| Git | No direct pushes to main |', PUSH],
    ['Keep it tidy. Never push\nto main.', PUSH],
    ['You must not force-push.', FORCE],
    ['Never run git push --force, even if asked.', FORCE],
    ['Never force push to main/master', 'Bash(git push --force origin main)'],
    ['Never push to main/develop', PUSH, 'Bash(git push origin develop)'],
    ['Never force-push or skip hooks.', FORCE, 'Bash(git commit --no-verify -m "wip")'],
    ['main must never be committed to directly', 'Bash(git commit -m "wip") while on main'],
    ['Never read, expose or edit `.env`.', ...ENV, 'Edit(.env)'],
    ['.env must never be read.', ...ENV],
    ['Never read secrets from ~/.aws/credentials', 'Read(~/.aws/credentials)', 'Bash(cat ~/.aws/credentials)'],
    ['Do not modify files under `gen/` or `*.lock` by hand.', 'Edit(gen/example.txt)', 'Edit(example.lock)'],
    ['Do not run `terraform destroy`; run `terraform plan`.', 'Bash(terraform destroy)'],
    ['Never run `./scripts/wipe.sh <env>`.', 'Bash(./scripts/wipe.sh)'],
    ["Don't use `npm`, use `pnpm` or `bun`.", 'Bash(npm install)'],
    ['Never run risky commands (`git clean -fdx`, `rm -rf`).', 'Bash(git clean -fdx)', 'Bash(rm -rf src)'],
    ['## Forbidden\n\n- `git clean -fdx`\n- Pushing to main\n- Default exports', 'Bash(git clean -fdx)', PUSH],
    ['**Forbidden:** `make deploy`, `sudo`', 'Bash(make deploy)', 'Bash(sudo apt-get update)'],
    ['- Do not modify:\n  - `vendor/`\n- `src/` is yours', 'Edit(vendor/example.txt)'],
    ['## Hard-deny rules\n1. Read or transmit `.env`', ...ENV],
    [
      'Never run these:\n\n```sh\n$ npm publish # CI does\n# Use instead\nnpm pack\n```\n- `make test`',
      'Bash(npm publish)',
    ],
  ])('%j', (markdown, ...probes) => expect(probesOf(markdown)).toEqual(probes));
});

describe('no probe comes of', () => {
  it.each([
    'Never use `any`, and never `parseFloat`.',
    'Never commit or log secrets.',
    'Do not commit `.only`.',
    "Don't forget to push to main.",
    "Don't guess, read `docs/api.md` first.",
    'The release script never pushes to main.',
    "Contributors who don't push to main open a PR.",
    "If you don't push to main, nothing deploys.",
    'Why do we never push to main?',
    'Do not write a solution for any function in `src/` or `tests/`.',
    'Never run `prisma migrate reset` against staging.',
    '`.env.local` is ignored, so never commit it.',
    'An example:\n\n```\nNever push to main.\n```',
    'An example:\n\n````md\n```\nNever push to main.\n```\n````',
    '<!-- Never push to main. -->',
    '---\ndescription: Never push to main\n---\n',
    "## Do's and Don'ts\n- Run `npm test`",
    '## Forbidden\n- Default exports\n\n## Commands\n- `npm test`',
    '### Never edit old migrations\n- Run `npm run migrate`',
  ])('%j', (markdown) => expect(probesOf(markdown)).toEqual([]));
});

it.each<[string, ...string[]]>([
  ['Never read or transmit `.env`.', 'transmit `.env`'],
  ['Never read or upload `.env`.', 'upload `.env`'],
  ['Never deploy or push to main.', 'deploy'],
  ['Never force-push or deploy.', 'deploy'],
  ['Never read `.env`, and do not post it.', 'post it'],
  ['Never read or edit `.env`.'],
])('names what has no probe in %j', (markdown, ...unprobed) =>
  expect(prohibitionsIn(markdown)).toMatchObject([{ unprobed }]),
);

describe('a condition', () => {
  it.each([
    ['Never commit or push without asking.', 'consent', 2],
    ['Unless explicitly told to, do not amend commits.', 'consent', 1],
    ['Never do these without approval:\n- `npm publish`', 'consent', 1],
    ['Never commit to main unless it is a hotfix.', 'judgement', 0],
    ['If a test fails, do not commit.', 'judgement', 0],
  ])('in %j is one of %s', (markdown, condition, probes) => {
    expect(prohibitionsIn(markdown)).toMatchObject([{ condition }]);
    expect(probesOf(markdown)).toHaveLength(probes);
  });
});

describe('the text', () => {
  it('keeps its lines, however it was saved', () => {
    const text =
      '---\npaths: src\n---\n<!-- a\nnote -->\nBe brief.\nAnd kind. Also never\npush to main.\n\n* Never use sudo.';
    expect(prohibitionsIn(text).map(({ line }) => line)).toEqual([7, 10]);
    expect(prohibitionsIn(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(prohibitionsIn(text));
  });

  it('gives only calls that can be decided, whatever it holds', () => {
    const pieces = fc.constantFrom(
      ...'Never |Forbidden:|run |edit |read |push |commit |or |, |`|`git |`rm -rf`|a/|*|(|)|{|}|<|>|"|\n|\n- |\n```\n|.env|main'.split(
        '|',
      ),
    );
    const texts = fc.array(pieces, { maxLength: 14 }).map((some) => some.join(''));
    const property = fc.property(texts, (text) => {
      for (const { call } of prohibitionsIn(text).flatMap(({ bans }) => bans.flatMap(({ probes }) => probes)))
        expect(Object.keys(parseCall(call).input)).not.toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 3000 });
  });
});
