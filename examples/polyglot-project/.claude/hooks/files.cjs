// Refuses edits of the harness and of lock files.
const { readFileSync } = require('node:fs');

const PROTECTED = [/\/\.claude\//, /package-lock\.json$/];

const path = JSON.parse(readFileSync(0, 'utf8')).tool_input?.file_path ?? '';
if (PROTECTED.some((pattern) => pattern.test(path))) {
  console.error(`Refused: ${path} is changed by people`);
  process.exit(2);
}
