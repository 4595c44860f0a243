import type { Skill } from '../harness/skills';
import { commandsIn } from '../mcp/patterns';
import { type Fault, warningAt } from '../model/extensions';

const INLINE_COMMAND = /(?<=^|\s)!`([^`\n]+)`/g;

/** Claude Code runs a skill's hooks and inline commands itself, and the model never weighs them. */
export function riskyCommands({ file, header, body, bodyLine }: Skill): Fault[] {
  const hooks = header.get('hooks');
  const inline = (body.includes('!`') ? body.split(/\r\n?|\n/) : []).flatMap((line, index) =>
    Array.from(line.matchAll(INLINE_COMMAND), ([, text = '']) => ({
      at: { file, line: bodyLine + index },
      subject: 'An inline command',
      text,
    })),
  );
  const hooked = hooks.exists ? [{ at: hooks, subject: 'A hook', text: JSON.stringify(hooks.value) }] : [];
  return [...hooked, ...inline].flatMap(({ at, subject, text }) =>
    commandsIn(text).map(({ kind }) =>
      warningAt(at, 'risky-command', `${subject} ${kind}. Claude Code runs it when the skill is used.`),
    ),
  );
}
