import type { Command } from 'commander';

export function addHarden(_program: Command): void {}
