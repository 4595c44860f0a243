import { explainCode } from '../../core/mcp/codes';
import { toJson } from '../../core/report/json';
import { consoleCode } from '../../core/report/mcp-console';
import type { Format } from './options';
import { paint, print } from './output';

export function explainFinding(code: string, format: Format): void {
  const explanation = explainCode(code);
  print(format === 'json' ? toJson(explanation) : consoleCode(explanation, paint));
}
