import type { Command } from 'commander';
import { explain } from '../../core/explain';
import { consoleExplanation } from '../../core/report/explanation';
import { toJson } from '../../core/report/json';
import { type Format, formatOption } from './options';
import { paint, print } from './output';

const MCP_CODE = /^\s*(?:SCAN|CONFORMANCE|SEC|PERF|TRUST|REL|USAGE)[.-]/i;

export function addExplain(program: Command): void {
  program
    .command('explain')
    .description('say what a check guards against, how it is judged and how to pass it')
    .argument('<check-id>', 'such as HS-D4-01 or CDX-D1-01, or a code of `mcp scan` such as SEC-HIDDEN-TEXT')
    .addOption(formatOption())
    .action(async (id: string, { format }: { format: Format }) => {
      if (MCP_CODE.test(id)) return (await import('./mcp-explain')).explainFinding(id, format);
      const explanation = explain(id);
      print(format === 'json' ? toJson(explanation) : consoleExplanation(explanation, paint));
    });
}
