import type { Location } from '../model/location';

/** Text that can say on which line an offset lies. */
export class Source {
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  position(offset: number): Required<Location> {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (newline) => newline.index + 1)];
    const starts = this.lineStarts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  locate(offset: number): Location {
    return { file: this.file, line: this.position(offset).line };
  }
}

export const BYTE_ORDER_MARK = '\uFEFF';

export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}
