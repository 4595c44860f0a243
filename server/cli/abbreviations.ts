import type { Command } from 'commander';

export function withFullFlags(_program: Command, args: readonly string[]): readonly string[] {
  return args;
}
