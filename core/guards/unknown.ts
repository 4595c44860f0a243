import type { Location } from '../model/location';

/*
 * Text that we cannot know is a "hole": one private-use character inside an ordinary string. Copying and joining
 * strings then needs no special care in any evaluator; whatever inspects a string must ask `isUncertain` first.
 * A wild hole may stand for anything. A tame one holds no quotes, backslashes or newlines, so JSON around it is valid.
 */
const FIRST_WILD = 0xf600;
const FIRST_TAME = 0xf700;
export const HOLE_COUNT = 256;

const HOLE = /[\uf600-\uf7ff]/;
export const HOLES = /[\uf600-\uf7ff]/g;
const WILD_HOLE = /[\uf600-\uf6ff]/;
const WILD_HOLES = /[\uf600-\uf6ff]/g;
const TAME_HOLES = /[\uf700-\uf7ff]/g;

export function hole(id: number): string {
  return String.fromCharCode(FIRST_WILD + id);
}

export function holeId(character: string): number {
  return (character.charCodeAt(0) - FIRST_WILD) % HOLE_COUNT;
}

/** Stands for any value in a hook's payload, to find out what the hook can do at all. */
export const ANY_INPUT = hole(0);
/** As `ANY_INPUT`, for a call's inputs other than its command or path. It is traced to `ANY_INPUT`. */
export const ANY_OTHER_INPUT = hole(1);

/** Which way a branch on uncertain text goes, once that text is known. */
export type Test = (known: string) => boolean;

export function isUncertain(text: string): boolean {
  return HOLE.test(text);
}

/** The hole that best explains why text is uncertain: a wild one, if there is any. */
export function firstHole(text: string): string | undefined {
  return text.match(WILD_HOLES)?.[0] ?? HOLE.exec(text)?.[0];
}

export function knownPieces(text: string): string[] {
  return text.split(HOLE);
}

export function hasWildHole(text: string): boolean {
  return WILD_HOLE.test(text);
}

export function withoutWildHoles(text: string): string {
  return text.replace(WILD_HOLES, '');
}

export function tamed(text: string): string {
  return text.replace(WILD_HOLES, (character) => String.fromCharCode(FIRST_TAME + holeId(character)));
}

export function untamed(text: string): string {
  return text.replace(TAME_HOLES, (character) => hole(holeId(character)));
}

/** For showing to people. */
export function withEllipses(text: string): string {
  return HOLE.test(text) ? text.replace(HOLES, '…') : text;
}

/** Why something is unknown, and the line that made it so. */
export interface Doubt {
  readonly reason: string;
  readonly at: Location;
}

/** An unknown value of any type, in Python or JavaScript. */
export class Unknown {
  constructor(
    readonly text: string,
    /** Its dotted name, where it comes from a module: `requests.post`. */
    readonly name = '',
    /** From code that we have not read, which could print or exit when called. */
    readonly foreign = false,
  ) {}
}

/** An exit status that is looked at, and so branched on, only if the script cares. */
export class UnknownStatus {
  succeeded: boolean | undefined;

  constructor(
    readonly text: string,
    /** The status on failure, where the program has only one. */
    readonly failure?: number,
    /** The way that the first path takes. */
    readonly usuallySucceeds = failure === undefined,
    readonly succeedsOn?: Test,
  ) {}
}

/** A failure whose status we cannot tell. */
export function unknownFailure(text: string): UnknownStatus {
  const status = new UnknownStatus(text);
  status.succeeded = false;
  return status;
}

export type Status = number | UnknownStatus;

/** Marks that follow data through programs that we do not model. */
export const DOWNLOADED = '\0downloaded\0';
export const ENVIRONMENT = '\0environment\0';

export function fileMark(path: string): string {
  return `\0file:${path}\0`;
}

export function markedFiles(trace: string): string[] {
  return Array.from(trace.matchAll(/\0file:([^\0]*)\0/g), (mark) => mark[1] ?? '');
}
