import type { Location } from '../model/location';

/** Text in an effect is traced: each hole is followed by whatever it was computed from. */
export type EffectBody =
  /** A program or library call that we do not evaluate. `opaque` if we have no idea what it does with the payload. */
  | { readonly kind: 'run'; readonly argv: readonly string[]; readonly input: string; readonly opaque: boolean }
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'parse'; readonly path: string }
  | { readonly kind: 'write'; readonly path: string; readonly content: string; readonly copyOf?: string }
  | { readonly kind: 'remove'; readonly path: string }
  /** `host` is undefined where we cannot tell it. */
  | { readonly kind: 'send'; readonly host: string | undefined; readonly data: string }
  | { readonly kind: 'run-download' };

export type Effect = EffectBody & { readonly at: Location };

export function effectsOfKind<Kind extends Effect['kind']>(
  effects: readonly Effect[],
  kind: Kind,
): Extract<Effect, { kind: Kind }>[] {
  return effects.filter((effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind);
}
