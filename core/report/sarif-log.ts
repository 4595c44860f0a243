import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type * as Sarif from 'sarif';
import type { Severity } from '../model/rubric';
import { toJson } from './json';
import { plain } from './terminal';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

export const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'note' } as const;
const SECURITY_SEVERITIES = { critical: '9.0', high: '7.0', medium: '4.0', low: '1.0' } as const;

export interface Run extends Pick<Sarif.Run, 'results' | 'invocations' | 'properties'> {
  readonly name?: string;
  readonly version: string;
  readonly rules: Sarif.ReportingDescriptor[];
}

/** A file of one run, since code scanning refuses several runs of one tool. */
export function sarifLog({ name = 'harness-scorecard', version, rules, ...run }: Run): string {
  const log: Sarif.Log = {
    version: '2.1.0',
    $schema: SCHEMA,
    runs: [{ tool: { driver: { name, version, rules } }, columnKind: 'utf16CodeUnits', ...run }],
  };
  return `${toJson(log)}\n`;
}

export interface Rule {
  readonly id: string;
  readonly title: string;
  readonly severity: Severity;
  readonly help: Sarif.MultiformatMessageString;
  readonly helpUri?: string;
  readonly properties?: Sarif.PropertyBag;
}

export function sarifRule({ id, title, severity, help, helpUri, properties }: Rule): Sarif.ReportingDescriptor {
  return {
    id,
    name: (title.match(/[a-z\d]+/gi) ?? []).map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    shortDescription: { text: title },
    fullDescription: { text: title },
    help,
    helpUri,
    defaultConfiguration: { level: LEVELS[severity] },
    // Code scanning reads `security-severity` only on rules with this tag.
    properties: { ...properties, 'security-severity': SECURITY_SEVERITIES[severity], tags: ['security'] },
  };
}

/** Viewers take `[text](target)` for a link and `{0}` for a placeholder, even in plain text. */
export function sarifMessage(text: string): Sarif.Message {
  const line = plain(text).replace(/\{\d+\}/g, '{$&}');
  return { text: line.includes('](') ? line.replace(/[[\]\\]/g, '\\$&') : line };
}

/** `path` has forward slashes, and is relative or starts with `~/`. */
export function sarifLocation(path: string, region: Sarif.Region): Sarif.Location {
  const uri = path
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  const artifactLocation = uri.startsWith('~/') ? { uri: uri.slice(2), uriBaseId: 'HOME' } : { uri };
  return { physicalLocation: { artifactLocation, region } };
}

export function fingerprint(...parts: readonly string[]): string {
  return bytesToHex(sha256(utf8ToBytes(parts.join('\0'))));
}
