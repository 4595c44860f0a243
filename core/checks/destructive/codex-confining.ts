import type { CodexHarness } from '../../harness/codex/load';
import type { Candidate, FileEdit, ManualStep } from '../../model/fix';
import type { JsonObject } from '../../model/json';
import { absolutePath, isInside } from '../../model/paths';
import { listOf } from '../../model/words';
import type { Check } from '../check';
import { codexConfig, removing } from '../edits';
import type { Inspection } from '../inspection';

type Fixes = Pick<Check<CodexHarness>, 'fix' | 'fixesFor'>;

/** The fix of every check that a sandbox passes. Of `fix`, a harness gets only the parts that it lacks. */
export function confining(network: 'offline' | 'any network'): Fixes {
  const offline = network === 'offline';
  return {
    fix: {
      summary: 'Work in a sandbox that only you can lift',
      edits: codexConfig({
        sandbox_mode: 'workspace-write',
        approvals_reviewer: 'user',
        ...(offline && { sandbox_workspace_write: { network_access: false } }),
      }),
    },
    fixesFor: (inspection) => sandboxFixes(inspection, offline),
  };
}

export function sandboxFixes({ harness }: Inspection<CodexHarness>, offline: boolean): Candidate[] {
  const { sandbox, approvals, config, site } = harness;
  const hasNone = sandbox.mode === 'danger-full-access';
  const wide = (config.get('sandbox_workspace_write', 'writable_roots')?.items() ?? []).filter(({ string = '' }) =>
    [site.home, site.folder].some((kept) => isInside(kept, absolutePath(string, site.folder, site.home))),
  );
  const isOnline = hasNone ? config.isOn('sandbox_workspace_write', 'network_access') : sandbox.network.isOn;
  const cutsNetwork = offline && isOnline && !sandbox.network.proxy;
  const changes = Object.entries<false | undefined | readonly FileEdit[]>({
    'work in a sandbox':
      hasNone &&
      codexConfig(
        config.get('default_permissions') ? { default_permissions: ':workspace' } : { sandbox_mode: 'workspace-write' },
      ),
    'turn the network off':
      cutsNetwork &&
      codexConfig(
        sandbox.profile
          ? { permissions: { [sandbox.profile]: { network: { enabled: false } } } }
          : { sandbox_workspace_write: { network_access: false } },
      ),
    'make your home folder read-only': wide.length > 0 && wide.map(removing),
    // Under "never", a commit or a push that the new sandbox blocks could not run at all.
    'let the agent ask to leave it':
      (hasNone || cutsNetwork) && approvals.policy === 'never' && codexConfig({ approval_policy: 'on-request' }),
    'answer its requests yourself': approvals.autoReview && codexConfig({ approvals_reviewer: 'user' }),
  }).flatMap(([words, edits]) => (edits ? { words, edits } : []));
  if (changes.length === 0) return [];
  return [
    {
      summary: listOf(changes.map(({ words }) => words)).replace(/^./, (initial) => initial.toUpperCase()),
      cost: 'You approve each command that must leave the sandbox.',
      edits: changes.flatMap(({ edits }) => edits),
      changesPosture: true,
    },
  ];
}

export const NEEDS_SANDBOX: ManualStep = {
  text: 'A permission profile needs a sandbox: take the fix of CDX-D8-01 too.',
};

const PROFILE = 'guarded';

/** Adds entries to the permission profile in force, or to a new one that grants what the sandbox mode did. */
export function profileEntries({ sandbox, config }: CodexHarness, filesystem: JsonObject): FileEdit[] {
  if (sandbox.profile) return codexConfig({ permissions: { [sandbox.profile]: { filesystem } } });
  if (sandbox.mode === 'danger-full-access') return [];
  const isWritable = sandbox.mode === 'workspace-write';
  const roots = isWritable ? (config.get('sandbox_workspace_write', 'writable_roots')?.strings() ?? []) : [];
  const profile = {
    extends: isWritable ? ':workspace' : ':read-only',
    filesystem: {
      ...Object.fromEntries(roots.map((root) => [root, 'write'])),
      ...(config.isOn('sandbox_workspace_write', 'exclude_slash_tmp') && { ':slash_tmp': 'read' }),
      ...filesystem,
    },
    ...(sandbox.network.isOn && { network: { enabled: true } }),
  };
  return [
    ...codexConfig({ default_permissions: PROFILE, permissions: { [PROFILE]: profile } }),
    ...['sandbox_mode', 'sandbox_workspace_write'].map(
      (key): FileEdit => ({ kind: 'remove', file: 'config.toml', path: [key] }),
    ),
  ];
}
