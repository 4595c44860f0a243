import { readdirSync } from 'node:fs';
import { RUBRIC_VERSION } from '../../core/model/rubric';
import { version } from '../../package.json';
import { digestOf } from './packing';

const BUILD_DIGITS = 8;

/**
 * Names the code that grades. Two builds from git may share a version and grade differently, but the names of the
 * bundle's files hold a hash of what is in them.
 */
export function thisRelease(): string {
  const build = digestOf(readdirSync(new URL(/* @vite-ignore */ '.', import.meta.url)).join('/'));
  return `${version}+${build.slice(0, BUILD_DIGITS)} rubric ${RUBRIC_VERSION}`;
}
