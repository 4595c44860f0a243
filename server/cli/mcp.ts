import { type Command, Option } from 'commander';
import { type AgentChoice, appendTo, type Format, formatOption, typeOption } from './options';

export interface ListFlags {
  readonly type: AgentChoice;
  readonly root?: readonly string[];
  readonly dataDir?: string;
  readonly format: Format;
}

export interface TargetFlags {
  readonly cmd?: string;
  readonly cmdArgv?: string;
  readonly url?: string;
  readonly cwd?: string;
  readonly dotenv?: string;
  readonly envFile?: string;
  readonly header?: readonly string[];
  readonly allowPrivateTargets?: boolean;
  readonly in: string;
  readonly type: AgentChoice;
  readonly yes?: boolean;
}

export interface ScanFlags extends TargetFlags {
  readonly tool?: readonly string[];
  readonly timeout: string;
  readonly perfProfile?: 'smoke' | 'steady_small' | 'concurrent_small';
  readonly serverJson?: string;
  readonly mcpb?: string;
  readonly usageMode: 'auto' | 'estimate' | 'exact' | 'observed';
  readonly tokenizer: string;
  readonly tokenTrace?: string;
  readonly format: Format | 'html' | 'sarif' | 'jsonl' | 'rich' | 'tui' | 'compact';
  readonly out?: string;
  readonly html?: string;
  readonly sarif?: string;
  readonly dataDir?: string;
  readonly store: boolean;
}

/** The thresholds are read by their names. */
export interface CiFlags extends ScanFlags, Readonly<Record<string, unknown>> {
  readonly policy?: string;
  readonly minDimension?: readonly string[];
}

const DATA_DIR = ['--data-dir <dir>', 'where results are kept (default: ~/.local/share/harness-scorecard)'] as const;

export function addMcp(program: Command): void {
  const mcp = program.command('mcp').description('list the MCP servers of your harnesses, and verify a live one');
  mcp
    .command('list')
    .summary('list the configured servers, and start none')
    .description('List the MCP servers of both agents and every scope, from their files. No server is started.')
    .argument('[paths...]', 'projects or user harnesses (default: every harness on this machine)')
    .addOption(typeOption())
    .option('--root <dir>', 'also search this folder; may be repeated', appendTo)
    .option(...DATA_DIR)
    .addOption(formatOption())
    .action(async (paths: string[], flags: ListFlags) => {
      const { list } = await import('./mcp-list');
      await list(paths, flags);
    });

  withScanOptions(mcp.command('scan'))
    .summary('start or reach one server, and verify it')
    .description(
      'Start or reach one MCP server, probe it and score it. Exits 1 on a critical finding or a failed dimension.',
    )
    .action(async (name: string | undefined, flags: ScanFlags) => {
      const { scan } = await import('./mcp-scan');
      await scan(name, flags);
    });

  withScanOptions(mcp.command('ci'))
    .summary('verify one server, and hold it to thresholds')
    .description('As `mcp scan`, but exits 1 unless the server meets every threshold. A partial score fails.')
    .optionsGroup('Thresholds:')
    .option('--policy <file>', 'JSON with these names in snake_case, the token limits under "usage"; flags win')
    .option('--min-score <n>', 'the lowest overall score (default: 80)')
    .option('--min-dimension <name=n,...>', 'the lowest score of each named dimension', appendTo)
    .option('--max-critical <n>', 'the most critical findings (default: 0)')
    .option('--max-warning <n>', 'the most warnings')
    .option('--require-pass', 'fail on the status "warn" too')
    .option('--allow-partial-score', 'accept a score without trust inputs')
    .option('--max-tool-count <n>', 'the most tools')
    .option('--max-tool-catalog-tokens <n>', 'the most tokens in all definitions')
    .option('--max-avg-tool-description-tokens <n>', 'the most tokens in the average description')
    .option('--max-input-schema-tokens <n>', 'the most tokens in all input schemas')
    .option('--max-response-p95-tokens <n>', 'the most tokens in a reply, at the 95th percentile')
    .option('--max-metadata-to-payload-ratio-pct <n>', 'the most catalogue bytes for each 100 of such a reply')
    .action(async (name: string | undefined, flags: CiFlags) => {
      const { ci } = await import('./mcp-scan');
      await ci(name, flags);
    });
}

function withScanOptions(command: Command): Command {
  const choice = (flags: string, help: string, choices: string): Option =>
    new Option(flags, help).choices(choices.split(' '));
  return (
    command
      .argument('[name]', 'a configured server, as `mcp list` names it')
      .optionsGroup('Which server:')
      .option('--in <dir>', 'the project or user harness in which to look the name up', '.')
      .addOption(typeOption())
      .option('-y, --yes', 'start or reach a configured server without asking')
      .option('--cmd <command>', 'a stdio server, started by the shell')
      .option('--cmd-argv <json>', 'a stdio server, as a JSON array of its program and arguments')
      .option('--url <url>', 'a Streamable HTTP server')
      .option('--cwd <dir>', 'where a stdio server starts')
      .option('--dotenv <file>', 'NAME=value lines to add to its environment')
      // Node takes this name for its own wherever it stands, and applies the file's NODE_OPTIONS to us.
      .addOption(new Option('--env-file <file>', 'as --dotenv, but Node reads it too').conflicts('dotenv'))
      .option('--header <name:value>', 'send this header to an HTTP server; may be repeated', appendTo)
      .option('--allow-private-targets', 'allow an address on a private network')
      .optionsGroup('Probes:')
      .option('--tool <name[=json]>', 'also call this tool, read-only or not; may be repeated', appendTo)
      .option('--timeout <time>', 'how long to wait for the start, and for each reply', '10s')
      .addOption(choice('--perf-profile <name>', 'how many requests are timed', 'smoke steady_small concurrent_small'))
      .option('--server-json <file>', "the server's registry manifest")
      .option('--mcpb <file>', 'its bundle, to compare with the manifest')
      .addOption(
        choice('--usage-mode <mode>', 'how tokens are counted', 'auto estimate exact observed').default('auto'),
      )
      .addOption(
        choice('--tokenizer <name>', 'for exact counts', 'openai:o200k_base openai:cl100k_base').default(
          'openai:o200k_base',
        ),
      )
      .option('--token-trace <file>', 'token figures that a client recorded')
      .addOption(new Option('--require-trust-for-full-score', 'always so').hideHelp())
      .addOption(new Option('--full-suite', 'always so').hideHelp())
      .optionsGroup('Output:')
      .addOption(
        choice('--format <format>', 'what to print', 'console json html sarif jsonl rich tui compact').default(
          'console',
        ),
      )
      .option('--out <dir>', 'write the report as JSON, HTML and SARIF, with its artifacts')
      .option('--html <file>', 'also write the HTML report')
      .option('--sarif <file>', 'also write the SARIF report')
      .option(...DATA_DIR)
      .option('--no-store', 'neither store the result nor compare it with the last')
  );
}
