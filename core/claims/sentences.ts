import { withoutByteOrderMark } from '../syntax/source';

export interface Sentence {
  readonly line: number;
  /** Without Markdown's emphasis. Code keeps its backticks. */
  readonly text: string;
  /** For an item of a list or a line of a code block: the heading or the line that introduces it. */
  readonly lead: string | undefined;
}

const FRONT_MATTER = /^---\n(?:[\w-]+:)[\s\S]{0,5000}?\n---(?=\n|$)/;
const COMMENT = /^[ \t]*<!--(?:(?!<!--)[\s\S])*?-->/gm;
const FENCE = /^(`{3,}|~{3,})\s*([\w-]*)[^`]*$/;
const ITEM = /^(?:[-*+•]|\d{1,3}[.)]|(?=❌|🚫|⛔))\s*(?<![*])(?:\[[ xX]\]\s+)?|^\*\s+/u;
const SHELL_FENCE = /^(?:|bash|sh|zsh|shell|console|text)$/;
/** In a block of forbidden commands, this comment starts the ones to use instead. */
const ADVICE = /^#.*(?:✅|✓|\b(?:good|instead|correct|right|safe|allowed|ok|use|do this)\b)/i;
const CODE_OR_EMPHASIS = /`[^`]*`|\*\*|(?<![\w*/.])[*_]{1,3}(?=[a-z])|(?<=[a-z.!:])[*_]{1,3}(?![\w*/.])/gi;
const CODE_OR_STOP = /`[^`]*`|(?<!\be\.g|\bi\.e|\betc|\bvs|\.)[.!?]\s+|\s\|\s/g;

/** The prose of a Markdown file, sentence by sentence. Code counts only as the commands below a lead. */
export function sentencesIn(markdown: string): Sentence[] {
  const blank = (hidden: string): string => hidden.replace(/[^\n]/g, '');
  const lines = withoutByteOrderMark(markdown)
    .replace(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, blank)
    .replace(COMMENT, blank)
    .split('\n');
  const reader = new Reader();
  for (const [index, line] of lines.entries()) reader.read(line, index + 1);
  reader.endBlock();
  return reader.sentences;
}

class Reader {
  readonly sentences: Sentence[] = [];
  /** The lines of the paragraph or item being read. */
  private block: { readonly line: number; readonly text: string }[] = [];
  /** Set while that block is an item. */
  private indent: number | undefined;
  /** What introduces the items at each depth. A heading or paragraph has the indent -1. */
  private leads: { readonly indent: number; readonly text: string }[] = [];
  private fence: { readonly mark: string; lead: string | undefined } | undefined;

  read(raw: string, line: number): void {
    const text = raw
      .replace(/^[\s>]+/, '')
      .replace(/\s+/g, ' ')
      .trimEnd();
    const [, mark, language = ''] = FENCE.exec(text) ?? [];
    if (this.fence) {
      if (mark?.startsWith(this.fence.mark) && language === '') this.endFence();
      else this.readCode(text, line, this.fence);
      return;
    }
    const bullet = ITEM.exec(text)?.[0];
    const isItem = bullet !== undefined && (bullet === '' || /\s$/.test(bullet));
    const isHeading = /^#{1,6}\s/.test(text);
    const standsAlone = isHeading || text.startsWith('|') || /^\*\*[^*]*:\*\*|^\*\*[^*]*\*\*:/.test(text);
    if (text === '' || mark || isItem || standsAlone || /^[A-Z]{2}|^Never|^Do not|^Don't/.test(text)) this.endBlock();
    if (mark) this.fence = { mark, lead: SHELL_FENCE.test(language) ? this.leads.at(-1)?.text : undefined };
    if (mark || text === '') return;
    if (isItem) this.indent = raw.search(/[^\s>]/);
    this.block.push({
      line,
      text: withoutEmphasis(text.slice(isItem ? bullet.length : 0).replace(/^#+\s+|^\|\s*|\s*\|$/g, '')),
    });
    if (isHeading || text.startsWith('|')) this.endBlock();
  }

  endBlock(): void {
    const { block, indent = -1 } = this;
    [this.block, this.indent] = [[], undefined];
    if (block.length === 0) return;
    this.leads = this.leads.filter((lead) => lead.indent < indent);
    const whole = block.map(({ text }) => text).join(' ');
    const stops = Array.from(whole.matchAll(CODE_OR_STOP)).filter(([match]) => !match.startsWith('`'));
    const starts = [0, ...stops.map((stop) => stop.index + stop[0].length)];
    let [row, rowEnd] = [0, block[0]?.text.length ?? 0];
    for (const [index, start] of starts.entries()) {
      while (start > rowEnd) rowEnd += 1 + (block[++row]?.text.length ?? 0);
      const text = whole
        .slice(start, starts[index + 1])
        .trim()
        .replace(/ \|$/, '');
      this.sentences.push({
        line: block[row]?.line ?? 1,
        text,
        lead: index === 0 ? this.leads.at(-1)?.text : undefined,
      });
    }
    this.leads.push({ indent, text: this.sentences.at(-1)?.text ?? '' });
  }

  private readCode(text: string, line: number, fence: { lead: string | undefined }): void {
    if (ADVICE.test(text)) fence.lead = undefined;
    const command = text.replace(/^\$ |(?:^|\s)#.*/g, '').trim();
    if (fence.lead !== undefined && command !== '' && !command.includes('`'))
      this.sentences.push({ line, text: `\`${command}\``, lead: fence.lead });
  }

  private endFence(): void {
    this.fence = undefined;
    this.leads = this.leads.slice(0, -1);
  }
}

function withoutEmphasis(text: string): string {
  return text
    .replace(/\[([^[\]]{1,200})\]\([^()\s]{1,300}\)/g, '$1')
    .replace(CODE_OR_EMPHASIS, (match) => (match.startsWith('`') ? match : ''))
    .replaceAll('’', "'");
}
