import { createContext, Script } from 'node:vm';
import type { Deadline } from '../../core/model/machine';

// `vm` serves only as a timer that can interrupt a regex. No user code ever enters it.
const context = createContext({ work: (): void => {} });
const callWork = new Script('work()');

export const deadline: Deadline = (work, milliseconds) => {
  context.work = work;
  try {
    callWork.runInContext(context, { timeout: milliseconds });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
};
