import type { Command } from 'commander';

export function addAgents(_program: Command): void {}
