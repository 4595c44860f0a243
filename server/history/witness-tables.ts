export const WITNESS_TABLES = '';
