import { type Command, InvalidArgumentError } from 'commander';
import { appendTo } from './options';

const HIGHEST_PORT = 65_535;

export interface ServeFlags {
  readonly root?: readonly string[];
  readonly port?: number;
  readonly dataDir?: string;
  readonly open: boolean;
  readonly demo?: boolean;
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .summary('open the dashboard of every harness on this machine')
    .description('Find every harness on this machine, grade them, and keep a dashboard up to date as they change.')
    .argument('[paths...]', 'harnesses to list beside those that are found')
    .option('--root <dir>', 'search this folder as well as your home (may be repeated)', appendTo)
    .option('--port <number>', 'the port on 127.0.0.1; 0 picks one (default: 7345, or the next free one)', parsePort)
    .option(
      '--data-dir <dir>',
      'where the history and your choices are kept (default: ~/.local/share/harness-scorecard)',
    )
    .option('--no-open', 'do not open a browser')
    .option('--demo', 'show a made-up fleet instead of this machine')
    .action(async (paths: string[], flags: ServeFlags) => {
      const { serve } = await import('./serve-action');
      await serve(paths, flags);
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > HIGHEST_PORT)
    throw new InvalidArgumentError(`Give a number from 0 to ${HIGHEST_PORT}.`);
  return Number(text);
}
