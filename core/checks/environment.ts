import type { ClaudeHarness } from '../harness/claude/load';
import type { Location } from '../model/location';

/** A variable that the settings give a value that is not empty. */
export function variable({ settings }: ClaudeHarness, name: string): { value: string; at: Location } | undefined {
  const node = settings.entries('env').get(name);
  return node?.text && node.value !== null ? { value: node.text, at: node } : undefined;
}
