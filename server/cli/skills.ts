import type { Command } from 'commander';

export function addSkills(_program: Command): void {}
