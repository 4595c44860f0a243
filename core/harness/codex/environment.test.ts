import { describe, expect, it } from 'vitest';
import { parseTomlConfig } from '../../syntax/toml';
import { Config } from './config';
import { fateOf } from './environment';

function layered(...policies: readonly string[]): Config {
  return new Config(
    policies.map((policy) => {
      const read = parseTomlConfig('config.toml', `[shell_environment_policy]\n${policy}`);
      if (read.kind !== 'parsed') throw new Error(`${policy} is not TOML`);
      return { layer: 'user', root: read.root };
    }),
  );
}

describe('the variables that reach a command under two layers', () => {
  it.each([
    ['exclude = ["A"]', 'filters = { B = "exclude" }', ['A']],
    ['filters = { A = "exclude" }', 'exclude = ["B"]', ['A']],
    ['filters = { A = "exclude" }', 'filters = { B = "exclude" }', []],
    ['filters = { A = "exclude" }', 'include_only = []', ['A', 'B']],
    ['include_only = ["PATH"]', 'filters = { B = "exclude" }', ['A']],
    ['exclude = ["A"]', 'include_only = ["*"]', ['B']],
  ])('%s, then %s', (lower, higher, reaching) => {
    const config = layered(lower, higher);
    expect(['A', 'B'].filter((name) => fateOf(config, name).reachesCommands)).toEqual(reaching);
  });
});
