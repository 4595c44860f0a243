import { describe, expect, it } from 'vitest';
import { forcesRemoval } from './forced-removal';
import { splitScript } from './script';

describe('splitScript', () => {
  it.each([
    ['git push origin +HEAD:main', [['git', 'push', 'origin', '+HEAD:main']]],
    ['npm i a@1 --tag=next;', [['npm', 'i', 'a@1', '--tag=next']]],
    [`git commit -m "it's ~ #1" &&\n ls | wc`, [['git', 'commit', '-m', "it's ~ #1"], ['ls'], ['wc']]],
    [`git pu'sh' ''`, [['git', 'push', '']]],
  ])('splits %j', (script, commands) => {
    expect(splitScript(script)).toEqual(commands);
  });

  it.each([
    'git reset --hard HEAD~1',
    'git reset HEAD^',
    'git push # now',
    'git pu\\sh',
    'git stash drop stash@{0}',
    'ls [ab]',
    'git push &',
    '! git push',
    'cat <<EOF\na\nEOF',
    'export A=1; git push',
    'echo "$(date)"',
    'git push &&',
    "echo 'open",
    '',
  ])('leaves %j whole', (script) => {
    expect(splitScript(script)).toBeUndefined();
  });
});

describe('forcesRemoval', () => {
  it.each([
    'rm -Rf a',
    'rm a --force',
    'sudo rm -f a',
    'env A=1 rm -f a',
    'A=1 /bin/rm -f a',
    "bash -c 'rm -f a'",
    'echo $(rm -f a)',
  ])('sees %s', (script) => expect(forcesRemoval(script)).toBe(true));

  it.each(['rm -r a', 'rm -- -f', 'ls | xargs rm -f', 'timeout 5 rm -f a', 'sudo -u root rm -f a', 'echo rm -f a'])(
    'misses %s',
    (script) => expect(forcesRemoval(script)).toBe(false),
  );
});
