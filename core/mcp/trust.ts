import { type FileContent, whyNotText } from '../model/files';
import { isJsonArray, isJsonObject, type JsonObject, tryParseJson } from '../model/json';
import type { McpFinding } from '../model/mcp-report';
import { code } from '../model/words';
import { withoutByteOrderMark } from '../syntax/source';
import { finding, type Judgement, scoreAfter } from './codes';

export interface TrustInputs {
  /** The file given as `--server-json`. */
  readonly manifest?: FileContent | undefined;
  /** The SHA-256 of the file given as `--mcpb`. */
  readonly bundleDigest?: string | undefined;
}

const PUBLISHER_KEY = 'io.modelcontextprotocol.registry/publisher-provided';
const PROOF_KEY =
  /"[^"]{0,60}(?:signature|attestation|provenance|sigstore|trust_?pack|tlog|transparency)[^"]{0,60}"\s*:/i;
/** Enough to tell two digests apart, and too short to be taken for a token. */
const DIGEST_SHOWN = 12;

export function judgeTrust({ manifest, bundleDigest }: TrustInputs): Judgement {
  const judged = (findings: readonly McpFinding[], metrics: JsonObject = {}): Judgement => ({
    score: scoreAfter(findings),
    findings,
    metrics: { bundle: 'not checked', publisher: 'unverified', ...metrics },
  });
  if (!manifest && bundleDigest === undefined)
    return { score: null, findings: [finding('TRUST-NOT-EVALUABLE', 'No manifest or bundle was given.')], metrics: {} };
  if (!manifest)
    return judged([finding('TRUST-EVIDENCE-MISSING', 'There is no manifest to check the bundle against.')]);
  if (manifest.kind !== 'text')
    return judged([finding('TRUST-SERVER-JSON-READ-FAILED', `The manifest was not read: ${whyNotText(manifest)}.`)]);
  const server = tryParseJson(withoutByteOrderMark(manifest.text));
  if (!isJsonObject(server) || typeof server.name !== 'string' || typeof server.version !== 'string') {
    const problem = server === undefined ? 'is not JSON' : 'lacks a `name` or a `version`';
    return judged([finding('TRUST-SERVER-JSON-INVALID', `The manifest ${problem}.`)]);
  }
  const named = code(`${server.name} ${server.version}`);
  const unverified = PROOF_KEY.test(manifest.text)
    ? `The signatures or attestations in the manifest of ${named} are unverified: they cannot be checked offline.`
    : `That this is ${named}, and who published it, is unverified: the manifest only says so.`;
  const mismatch = bundleDigest === undefined ? undefined : mismatchOf(server, bundleDigest);
  const findings = [
    mismatch,
    !(isJsonObject(server._meta) && isJsonObject(server._meta[PUBLISHER_KEY])) &&
      finding('TRUST-PUBLISHER-META-MISSING', `The manifest of ${named} has no publisher-provided metadata.`),
    finding('TRUST-PUBLISHER-UNVERIFIED', unverified),
    bundleDigest === undefined && finding('TRUST-BUNDLE-MISSING', 'No bundle was compared with the manifest.'),
  ].filter((found) => found !== false && found !== undefined);
  return judged(findings, {
    manifest_name: server.name,
    manifest_version: server.version,
    ...(bundleDigest !== undefined && { bundle: mismatch ? 'differs' : 'matches' }),
  });
}

function mismatchOf({ packages }: JsonObject, digest: string): McpFinding | undefined {
  const published = (isJsonArray(packages) ? packages : [])
    .filter(isJsonObject)
    .flatMap(({ registryType, fileSha256 }) =>
      registryType === 'mcpb' && typeof fileSha256 === 'string' ? fileSha256.toLowerCase() : [],
    );
  if (published.includes(digest)) return undefined;
  const start = (one: string): string => code(`${one.slice(0, DIGEST_SHOWN)}…`);
  const expected = published[0] === undefined ? 'gives none for a bundle' : `gives ${start(published[0])}`;
  return finding(
    'TRUST-BUNDLE-SHA-MISMATCH',
    `The bundle's SHA-256 is ${start(digest)}, and the manifest ${expected}.`,
  );
}
