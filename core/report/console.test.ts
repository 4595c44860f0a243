import picocolors from 'picocolors';
import { expect, it } from 'vitest';
import { scanHarness } from '../testing/machine';
import { consoleReport } from './console';

it('wraps its prose to a narrow terminal, and loses no word', () => {
  const report = scanHarness({ 'settings.json': '{}' });
  const printed = (width?: number): string =>
    consoleReport(report, { ...picocolors.createColors(false), width }, false);
  const caveats = (text: string): string => text.slice(text.indexOf('Caveats'), text.indexOf('Add --explain'));
  expect(caveats(printed())).toMatch(/^.{61}/m);
  expect(caveats(printed(60))).not.toMatch(/^.{61}/m);
  expect(printed(60).split(/\s+/)).toEqual(printed().split(/\s+/));
});
