import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { basename, dirname, join } from 'pathe';
import { throughLinks } from '../../model/files';
import type { ConfigNode } from '../../syntax/config-node';
import type { Site } from '../site';
import type { Config } from './config';
import { BRIEF_EVENTS, CONTEXT_EVENTS, DEFAULT_HOOK_TIMEOUT_SECONDS, MATCHERLESS_EVENTS } from './release';

/** One handler at its place in a file. */
export interface Registration {
  readonly event: string;
  readonly matcher: string | undefined;
  readonly handler: ConfigNode;
  readonly groupIndex: number;
  readonly handlerIndex: number;
}

type HookTrust =
  { readonly state: 'trusted' | 'unreviewed' } | { readonly state: 'disabled' | 'changed'; readonly at: ConfigNode };

/** What the user's config records about a hook. `userConfig` must leave out the project, which cannot trust itself. */
export function trustOf(site: Site, userConfig: Config, registration: Registration): HookTrust {
  const { event, handler, groupIndex, handlerIndex } = registration;
  const file = join(recordedFolder(site, dirname(handler.file)), basename(handler.file));
  const recorded = (field: string): ConfigNode | undefined =>
    userConfig.get('hooks', 'state', `${file}:${snakeCase(event)}:${groupIndex}:${handlerIndex}`, field);
  const [enabled, hash] = [recorded('enabled'), recorded('trusted_hash')];
  if (enabled?.value === false) return { state: 'disabled', at: enabled };
  if (!site.usesRecordedTrust) return { state: 'trusted' };
  if (!hash) return { state: 'unreviewed' };
  // We know how only a command is hashed. Any other handler is undecided anyway.
  if (handler.get('type').string !== 'command') return { state: 'trusted' };
  return trustHash(registration) === hash.string ? { state: 'trusted' } : { state: 'changed', at: hash };
}

/** Codex resolves the links on the way to a project, and those of its own folder only if `CODEX_HOME` names it. */
function recordedFolder({ files, userFolder, isRelocated }: Site, folder: string): string {
  if (folder !== userFolder) return join(throughLinks(files, dirname(folder)), basename(folder));
  return isRelocated ? throughLinks(files, folder) : folder;
}

export function timeoutOf(event: string, handler: ConfigNode): number {
  const { value } = handler.get('timeout');
  if (BRIEF_EVENTS.has(event)) return Math.min(3, Math.max(1, typeof value === 'number' ? value : 1));
  return Math.max(1, typeof value === 'number' ? value : DEFAULT_HOOK_TIMEOUT_SECONDS);
}

function trustHash({ event, matcher, handler }: Registration): string {
  // Codex hashes compact JSON with sorted keys, so the order here matters.
  const identity = {
    event_name: snakeCase(event),
    hooks: [
      {
        additionalContextLimit: CONTEXT_EVENTS.has(event)
          ? (handler.get('additionalContextLimit').value ?? undefined)
          : undefined,
        async: handler.get('async').value === true,
        command: handler.get('command').string,
        onFailure: handler.get('onFailure').string,
        statusMessage: handler.get('statusMessage').string,
        timeout: timeoutOf(event, handler),
        type: 'command',
      },
    ],
    matcher: MATCHERLESS_EVENTS.has(event) ? undefined : matcher,
  };
  return `sha256:${bytesToHex(sha256(utf8ToBytes(JSON.stringify(identity))))}`;
}

function snakeCase(event: string): string {
  return event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
}
