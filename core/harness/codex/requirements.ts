import { isJsonArray } from '../../model/json';
import { MODES } from '../../model/machine';
import { flag, listOfShape, oneOf, type Shape, satisfying, tableOf, text, texts } from '../shapes';
import { hookEvents, including } from './schema';

function someOf(item: Shape): Shape {
  const filled = satisfying('a list that is not empty', (value) => isJsonArray(value) && value.length > 0);
  return (node) => (node.items().length > 0 ? listOfShape(item)(node) : filled(node));
}

const rule = including(
  {
    pattern: listOfShape(including({ token: text, any_of: texts })),
    decision: oneOf('prompt', 'forbidden'),
    justification: text,
  },
  ['pattern', 'decision'],
);

const sandboxModes: Shape = (node) => [
  ...listOfShape(oneOf(...MODES.codex, 'external-sandbox'))(node),
  ...satisfying('a list that includes "read-only"', () => node.strings().includes('read-only'))(node),
];

const KEYS = {
  allowed_sandbox_modes: sandboxModes,
  allowed_approval_policies: someOf(oneOf('untrusted', 'on-failure', 'on-request', 'granular', 'never')),
  allowed_approvals_reviewers: texts,
  allowed_web_search_modes: texts,
  allowed_permission_profiles: tableOf(flag),
  default_permissions: text,
  allow_managed_hooks_only: flag,
  rules: including({ prefix_rules: someOf(rule) }),
  permissions: including({ filesystem: including({ deny_read: texts }) }),
  hooks: hookEvents,
};

/** An administrator's `requirements.toml`. A list of profiles needs a default, unless it has both standard ones. */
export const REQUIREMENTS: Shape = (node) => {
  const profiles = node.get('allowed_permission_profiles');
  const hasStandardOnes = [':workspace', ':read-only'].every((name) => profiles.get(name).value === true);
  const isPaired = profiles.exists ? !hasStandardOnes : node.get('default_permissions').exists;
  return including(KEYS, isPaired ? ['allowed_permission_profiles', 'default_permissions'] : [])(node);
};
