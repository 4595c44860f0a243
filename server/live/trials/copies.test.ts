import { realpathSync, symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { testHome } from '../../testing/home';
import { copyTemplate } from './copies';

it.each(['notes.txt', '../app/notes.txt', '../../home/app/notes.txt'])(
  "a template's link to %s leads to the copy's own file",
  (link) => {
    const { at } = testHome({ 'app/notes.txt': 'mine' });
    symlinkSync(link, at('app/link'));
    copyTemplate({ folder: at('app'), omitted: [] }, at('copy'));
    expect(realpathSync(at('copy/link'))).toBe(at('copy/notes.txt'));
  },
);
