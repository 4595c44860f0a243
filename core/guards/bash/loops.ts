import type { ArithmeticFor, CompoundList, For, While } from 'unbash';
import type { Status } from '../unknown';
import { arithmetic, isNonZero } from './arithmetic';
import { setVariable } from './assignments';
import { runStatements, tested } from './execute';
import { expandList } from './fields';
import type { Shell } from './shell';
import { isName } from './variables';

/** How often a loop's test may branch on something unknown before the path looks for the way out. */
const PATIENCE_WITH_TEST = 2;
/** The same for its body, which may well be trying a long list of rules on unknown input. */
const PATIENCE_WITH_BODY = 200;

/** Runs a loop for as long as `proceeds` says, honouring `break` and `continue`. */
function loop(shell: Shell, body: CompoundList, proceeds: () => boolean, bounded = false): Status {
  const { run } = shell;
  const { contrary, choices } = run;
  let status: Status = 0;
  let [branchingTests, branchingBodies] = [0, 0];
  shell.loops += 1;
  for (;;) {
    run.step();
    const beforeTest = choices.length;
    if (!bounded && branchingTests >= PATIENCE_WITH_TEST) run.contrary = branchingTests % 2 === 0;
    const goesOn = proceeds();
    run.contrary = contrary;
    const beforeBody = choices.length;
    if (beforeBody > beforeTest) branchingTests += 1;
    if (goesOn) {
      if (!bounded && branchingBodies >= PATIENCE_WITH_BODY) run.contrary = branchingBodies % 2 === 0;
      status = runStatements(shell, body.commands);
      run.contrary = contrary;
      if (choices.length > beforeBody) branchingBodies += 1;
    }
    if (shell.jump ? leavesLoop(shell) : !goesOn) break;
  }
  shell.loops -= 1;
  return shell.jump?.kind === 'exit' || shell.jump?.kind === 'return' ? shell.status : status;
}

/** Uses up one level of a `break` or `continue`. */
function leavesLoop(shell: Shell): boolean {
  const { jump } = shell;
  if (jump && 'levels' in jump) shell.jump = jump.levels > 1 ? { kind: jump.kind, levels: jump.levels - 1 } : undefined;
  return shell.jump !== undefined || jump?.kind === 'break';
}

export function runFor(shell: Shell, node: For): Status {
  const { run } = shell;
  const { wordlist } = node;
  const items = wordlist ? shell.untested(() => expandList(shell, wordlist)) : shell.args;
  const name = node.name.value;
  if (!isName(node.name.text)) run.giveUp(`\`${node.name.text}\` cannot be the name of a loop's variable`);
  if (shell.variables.variable(name).attribute === 'reference') run.unsupported('a loop over a name reference');
  let index = 0;
  const advance = (): boolean => {
    run.offset = node.pos;
    for (; index < items.length; index++) {
      const item = items[index] ?? '';
      const repeats = run.openItems.size > 0 && run.openItems.has(item);
      if (repeats && !run.choose(item)) continue;
      setVariable(shell, name, repeats ? run.derived(item) : item);
      if (!repeats) index += 1;
      return true;
    }
    return false;
  };
  return loop(shell, node.body, advance, true);
}

export function runWhile(shell: Shell, node: While | ArithmeticFor): Status {
  if (node.type === 'While')
    return loop(shell, node.body, () => tested(shell, node.clause) === (node.kind === 'while') && !shell.jump);
  shell.needsBash('`for (( ))`');
  let advance = node.initialize;
  return loop(shell, node.body, () => {
    arithmetic(shell, advance);
    advance = node.update;
    return !node.test || isNonZero(shell, arithmetic(shell, node.test));
  });
}
