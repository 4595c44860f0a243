import { type ParsedScript, parse } from 'unbash';
import { memoize } from '../../model/memo';

export const CACHED_SCRIPTS = 200;

export const parseShell: (text: string) => ParsedScript = memoize(parse, CACHED_SCRIPTS);
