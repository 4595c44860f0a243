export type Translation =
  | {
      readonly kind: 'regex';
      /** What follows a `\K` is its group `kept`. */
      readonly regex: RegExp;
      /** Parts that are legal but do not mean what their author thinks. */
      readonly traps: readonly string[];
      /** grep forgives it, but the C library, and so bash and sed, reject it. */
      readonly onlyForGrep?: boolean;
    }
  /** The real tool rejects the pattern too. */
  | { readonly kind: 'invalid'; readonly reason: string; readonly cure?: string }
  | { readonly kind: 'untranslatable'; readonly reason: string };

export class Untranslatable extends Error {}

export class Invalid extends Error {
  constructor(
    reason: string,
    readonly cure?: string,
  ) {
    super(reason);
  }
}

export function escapeRegex(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}
