/** Input that leaves nothing to grade. Its message is written for the user. */
export class InputError extends Error {}
