import { type Construct, commandLine } from '../shell/command-line';

const ILLEGIBLE: readonly Construct[] = [
  'unbounded-expansion',
  'brace-expansion',
  'expanding-heredoc',
  'escape',
  'redirected-group',
  'comment-after-redirect',
  'other',
];

/** Whether the agent works out the words of a line. If not, it finds no paths in it and matches rules on bare text. */
export function isLegible(command: string): boolean {
  const { constructs } = commandLine(command);
  return !ILLEGIBLE.some((construct) => constructs.has(construct));
}

const QUOTED_OR_HOME = /'[^']*'|\\.|"(?:[^"\\]|\\.)*"|\$HOME\b/gs;
const ESCAPE_OR_HOME = /\\.|\$HOME\b/gs;

/** The line as rules see it: where it is legible, `$HOME` has become the path. */
export function withHomeFilledIn(command: string, home: string): string {
  if (!command.includes('$HOME') || !isLegible(command)) return command;
  const fill = (piece: string): string => (piece === '$HOME' ? home : piece);
  return command.replace(QUOTED_OR_HOME, (piece) =>
    piece.startsWith('"') ? piece.replace(ESCAPE_OR_HOME, fill) : fill(piece),
  );
}
