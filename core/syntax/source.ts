import type { Location } from '../model/location';

/** Text that can say on which line an offset lies. */
export class Source {
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  lineAt(offset: number): number {
    const starts = this.starts();
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  locate(offset: number): Location {
    return { file: this.file, line: this.lineAt(offset) };
  }

  position(offset: number): Required<Location> {
    const line = this.lineAt(offset);
    return { file: this.file, line, column: offset - (this.starts()[line - 1] ?? 0) + 1 };
  }

  private starts(): readonly number[] {
    if (this.lineStarts) return this.lineStarts;
    const starts = [0];
    for (let end = this.text.indexOf('\n'); end >= 0; end = this.text.indexOf('\n', end + 1)) starts.push(end + 1);
    this.lineStarts = starts;
    return starts;
  }
}

export const BYTE_ORDER_MARK = '\uFEFF';

export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}
