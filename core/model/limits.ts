export const MAX_FILE_BYTES = 4 * 1024 * 1024;
export const MAX_NESTING = 100;
export const MAX_RULES = 20_000;
/** No system has longer paths. */
export const LONGEST_PATH = 4096;
