/** The options that are on in a shell. Scripts make the same few changes on every run, so each result is kept. */
export class ShellOptions {
  static readonly NONE = new ShellOptions([]);
  private static readonly known = new Map<string, ShellOptions>();
  private readonly neighbours = new Map<string, ShellOptions>();

  private constructor(private readonly names: readonly string[]) {}

  has(name: string): boolean {
    return this.names.includes(name);
  }

  toggled(name: string): ShellOptions {
    const neighbour = this.neighbours.get(name);
    if (neighbour) return neighbour;
    const names = this.has(name) ? this.names.filter((other) => other !== name) : [...this.names, name].sort();
    const options = ShellOptions.known.get(names.join()) ?? new ShellOptions(names);
    ShellOptions.known.set(names.join(), options);
    this.neighbours.set(name, options);
    return options;
  }
}
