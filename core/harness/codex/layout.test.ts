import { describe, expect, it } from 'vitest';
import { memoryFiles } from '../../testing/memory-files';
import { CODEX_LAYOUT } from './layout';

function isHarness(name: string, text: string): boolean {
  return CODEX_LAYOUT.holdsConfig(memoryFiles({ [`/folder/${name}`]: text }), '/folder');
}

describe('a folder that holds Codex config', () => {
  it.each([
    ['config.toml', ''],
    ['config.toml', 'sandbox_mode = ['],
    ['config.toml', 'sandbox_mode = 3\ntitle = "x"'],
    ['config.toml', 'sandbox = "workspace-write"'],
    ['config.toml', '\uFEFFmodel = "gpt-5.5"\ncolour = "red"'],
    ['config.toml', 'hooks = "/repo/.codex/hooks.json"'],
    ['hooks.json', '{"hooks":{"Stop":[],}}'],
    ['hooks.json', '{"hooks":{}}'],
    ['rules/default.rules', 'prefix_rule(["ls"])'],
  ])('is one with %s: %j', (name, text) => {
    expect(isHarness(name, text)).toBe(true);
  });

  it.each([
    ['config.toml', 'baseURL = "https://example.com"\ntitle = "Blog"\n[params]\nauthor = "A"'],
    ['config.toml', 'base_url = "/"\n[features]\nsearch = true\n[model]\nlayers = 3'],
    ['config.toml', '[build]\ntarget = "wasm32-unknown-unknown"'],
    ['hooks.json', '[{"id":"deploy","execute-command":"./deploy.sh"}]'],
    ['hooks.json', '{"version":1,"hooks":{"beforeShellExecution":[]}}'],
    ['rules/99-usb.rules', 'SUBSYSTEM=="usb", MODE="0666"'],
  ])('is not one with %s: %j', (name, text) => {
    expect(isHarness(name, text)).toBe(false);
  });
});
