import { Option } from 'commander';
import { AGENTS, type Agent } from '../../core/model/machine';
import { GRADES } from '../../core/model/rubric';

export const EXIT_BELOW_BAR = 1;
export const EXIT_UNUSABLE = 2;

export type Format = 'console' | 'json';
export type AgentChoice = Agent | 'auto';

export function formatOption(): Option {
  return new Option('--format <format>', 'what to print').choices(['console', 'json']).default('console');
}

export function typeOption(): Option {
  return new Option('--type <agent>', 'whose harness it is').choices(['auto', ...AGENTS]).default('auto');
}

export function minGradeOption(): Option {
  return new Option('--min-grade <grade>', 'exit 1 below this grade').choices(GRADES).default('B');
}

export function agentOf(choice: AgentChoice): Agent | undefined {
  return choice === 'auto' ? undefined : choice;
}

/** For an option that may be repeated. */
export function appendTo(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
