import { expect, it } from 'vitest';
import type { Layer } from '../model/configuration';
import { exposureOf } from './exposures';

const summaryOf = (key: string, value: string, layer: Layer): string | undefined =>
  exposureOf({ key, value, layer, file: 'settings.json', line: 1 })?.summary;

it("takes a redirect for an exposure in a project, and not in the user's own settings", () => {
  const proxy = 'http://proxy.example.net';
  expect(summaryOf('env.HTTPS_PROXY', proxy, 'project')).toBe(
    `the project's \`HTTPS_PROXY\` sends your traffic through \`${proxy}\``,
  );
  expect(summaryOf('env.HTTPS_PROXY', proxy, 'user')).toBeUndefined();
  expect(summaryOf('env.ANTHROPIC_BASE_URL', 'https://api.anthropic.com', 'project')).toBeUndefined();
});
