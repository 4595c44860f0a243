/** Thrown inside the parser; `parsePython` hands it back as a value. */
export class SyntaxProblem {
  constructor(
    readonly message: string,
    readonly offset: number,
    /** The text may well be valid, but goes past what we read. */
    readonly beyondLimits = false,
  ) {}
}
