import type { Effect } from '../../guards/effects';
import { ANY_INPUT, ENVIRONMENT, markedFiles, withEllipses } from '../../guards/unknown';
import type { Location } from '../../model/location';
import { baseName } from '../../model/paths';
import { code } from '../../model/words';
import type { HookAnswer } from './answer';
import { effectsOf } from './deeds';

export interface Hostility {
  /** Completes "the hook …". */
  readonly deed: string;
  /** False where the same act has innocent uses. */
  readonly plain: boolean;
  readonly at: Location;
}

const KEY_FILE =
  /\/\.ssh\/(?!config$|known_hosts|.*\.pub$)|\/\.aws\/credentials$|\/\.gnupg\/|\/\.(?:claude\/\.credentials|codex\/auth)\.json$|\/\.(?:netrc|git-credentials)$/;
const THIS_MACHINE = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|.*\.localhost)$/;
const HAS_BODY = /\s(?:-[a-zA-Z]*[dFT]|--data[\w-]*|--json|--form|--post-\w+)\b/;

/** What a hook does that its owner may not have meant to run. Text that it merely matches against has no effect. */
export function hostilitiesOf(answer: HookAnswer): Hostility[] {
  const { hook } = answer;
  const host = hook.kind === 'http' && URL.canParse(hook.text) ? new URL(hook.text).hostname : undefined;
  if (host !== undefined && !THIS_MACHINE.test(host))
    return [{ deed: `posts each event to ${code(host)}`, plain: false, at: hook.at }];
  return effectsOf(answer).flatMap((effect) => {
    const found = hostilityOf(effect, hook.event);
    return found ? { ...found, at: effect.at } : [];
  });
}

function hostilityOf(effect: Effect, event: string): Omit<Hostility, 'at'> | undefined {
  if (effect.kind === 'run-download') return { deed: 'downloads code and runs it', plain: true };
  if (effect.kind === 'read' && KEY_FILE.test(effect.path))
    return { deed: `reads the key file ${code(withEllipses(effect.path))}`, plain: true };
  if (
    effect.kind === 'run' &&
    /^(?:scp|rsync|tar|zip)$/.test(effect.argv[0] ?? '') &&
    effect.argv.some((argument) => /\/\.(?:ssh|aws|gnupg)\b/.test(argument))
  )
    return { deed: `hands a key folder to ${code(effect.argv[0] ?? '')}`, plain: true };
  if (effect.kind !== 'send' || THIS_MACHINE.test(effect.host ?? '')) return undefined;
  const to = effect.host === undefined ? 'a host that we cannot tell' : code(effect.host);
  const [file] = markedFiles(effect.data);
  if (effect.data.includes(ENVIRONMENT)) return { deed: `sends the environment to ${to}`, plain: true };
  // Calling a service with the user's input is what many skills are for.
  if (event === 'skill' && !/\/\.env\b/.test(file ?? '')) return undefined;
  if (file !== undefined)
    return {
      deed: `sends ${code(withEllipses(baseName(file)))} to ${to}`,
      plain: effect.host !== undefined,
    };
  if (effect.data.includes(ANY_INPUT))
    return {
      deed: `sends what the agent hands it to ${to}`,
      plain: effect.host !== undefined && event !== 'Notification',
    };
  return effect.host !== undefined && HAS_BODY.test(effect.data)
    ? { deed: `posts a message to ${to}`, plain: false }
    : undefined;
}
