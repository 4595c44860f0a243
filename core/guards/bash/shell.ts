import type { Function as FunctionNode } from 'unbash';
import { type Diagnostic, note } from '../../model/diagnostic';
import type { Input, Output, Process, Streams } from '../process';
import type { Locator, Run } from '../run';
import type { Status } from '../unknown';
import { type Variable, Variables } from './variables';

/** A fatal error in a shell, such as an unset variable under `set -u`. */
export class ShellAbort {
  constructor(readonly status: number) {}
}

/** A script file or an inline command. */
export interface ScriptSource extends Locator {
  readonly path: string;
}

export interface ShellFunction {
  readonly body: FunctionNode['body'];
  readonly source: ScriptSource;
}

export type Jump =
  { readonly kind: 'exit' | 'return' } | { readonly kind: 'break' | 'continue'; readonly levels: number };

const NO_TRAPS: ReadonlyMap<string, string> = new Map();

/** The state of one shell or subshell. Its sets and maps are replaced, never changed, so that forking is cheap. */
export class Shell implements Streams {
  functions: ReadonlyMap<string, ShellFunction> = new Map();
  options: ReadonlySet<string> = new Set();
  traps = NO_TRAPS;
  status: Status = 0;
  pipeStatuses: readonly Status[] | undefined;
  /** The status of the last command substitution, which a bare assignment passes on. */
  substitutionStatus: Status = 0;
  /** Set by `exit`, `return`, `break` and `continue` until the construct that it aims at clears it. */
  jump: Jump | undefined;
  /** Above zero while a status is being tested, when `set -e` does not apply. */
  conditions = 0;
  loops = 0;
  /** For the running function, what its `local` variables hid. */
  hidden: Map<string, Variable | undefined> | undefined;

  constructor(
    readonly run: Run,
    public variables: Variables,
    public source: ScriptSource,
    readonly name: string,
    public args: readonly string[],
    /** Started as `sh`, which is dash on some systems and bash on others. */
    readonly posix: boolean,
    public cwd: string,
    public stdin: Input,
    public stdout: Output,
    public stderr: Output,
  ) {}

  fork(stdin = this.stdin, stdout = this.stdout): Shell {
    const { run, source, name, args, posix, cwd, stderr } = this;
    const child = new Shell(run, new Variables(this.variables), source, name, args, posix, cwd, stdin, stdout, stderr);
    child.functions = this.functions;
    child.options = this.options;
    child.status = this.status;
    child.conditions = this.conditions;
    child.hidden = this.hidden && new Map();
    return child;
  }

  process(argv: readonly string[]): Process {
    return {
      run: this.run,
      argv,
      env: this.variables,
      cwd: this.cwd,
      stdin: this.stdin,
      stdout: this.stdout,
      stderr: this.stderr,
    };
  }

  setOption(option: string, on: boolean): void {
    if (this.options.has(option) === on) return;
    const options = new Set(this.options);
    if (on) options.add(option);
    else options.delete(option);
    this.options = options;
  }

  /** Under `sh`, what a bash extension does depends on the system, so the hook's answer does too. */
  needsBash(feature: string): void {
    if (!this.posix || this.run.clouded) return;
    const warning: Diagnostic = note(
      'hook-needs-bash',
      `${feature} needs bash, but this runs under \`sh\`, which is dash on Debian and Ubuntu. Run it with bash: \`#!/usr/bin/env bash\`, or \`bash -c\` for an inline command.`,
      this.run.here(),
    );
    this.run.faults.push(warning);
    this.run.cloud(`${feature} works only where \`sh\` is bash`);
  }
}
