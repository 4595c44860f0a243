import type { Command } from 'commander';

export function addMcp(_program: Command): void {}
