/** The first call runs `work` at once. However many calls come while it runs, it runs once more after a rest. */
export function coalesce(work: () => Promise<unknown>, restMilliseconds: number): () => void {
  let running = false;
  let wanted = false;

  async function drain(): Promise<void> {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
        if (wanted) await new Promise((resume) => setTimeout(resume, restMilliseconds));
      }
    } finally {
      running = false;
    }
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
