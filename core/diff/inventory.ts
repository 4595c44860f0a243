import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { inventoryOf } from '../drift/inventory';
import type { Harness } from '../harness/harness';
import type { ReportInventory } from '../model/report';
import { redactFile } from '../redact';

/** Short enough not to be redacted as a token. */
const DIGEST_BYTES = 10;

/** `trusted` is the same harness loaded as if its project were trusted, where it waits for that. */
export function reportInventory(harness: Harness, trusted = harness): ReportInventory {
  const { site, hooks } = trusted;
  const evaluations = hooks.all.flatMap((hook) => [
    hooks.trialRun(hook),
    ...hooks.surveys(hook).map(({ evaluation }) => evaluation),
  ]);
  const scripts = [...new Set(evaluations.flatMap((evaluation) => evaluation?.scripts ?? []))].sort();
  return {
    folder: site.shown(site.folder),
    awaits_trust: harness.awaitsTrust,
    settings: inventoryOf(trusted),
    scripts: scripts.flatMap((file) => {
      const content = site.files.read(file);
      if (content.kind !== 'text') return [];
      const digest = sha256(utf8ToBytes(redactFile(file, content.text, site.home)));
      return { file, digest: bytesToHex(digest.slice(0, DIGEST_BYTES)) };
    }),
  };
}
