import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

export const THIS_MACHINE = `Node ${process.versions.node} on ${availableParallelism()} × ${cpus()[0]?.model}`;

/** The mean of so many rounds. CPU time holds on a machine that is busy with other work, where the clock does not. */
export function cpuMilliseconds(work: () => unknown, rounds = 1): number {
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / rounds;
}

/** The least of the values that this share of them does not exceed. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function spread(times: readonly number[]): string {
  const at = (share: number): number => Math.round(quantile(times, share));
  return `median ${at(0.5)} ms, 90% ${at(0.9)} ms, worst ${at(1)} ms (of ${times.length})`;
}

export async function until(condition: () => boolean | Promise<boolean>, milliseconds = 20): Promise<void> {
  while (!(await condition())) await sleep(milliseconds);
}

export function printTable(rows: readonly (readonly string[])[]): void {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('   ')
        .trimEnd(),
    );
}
