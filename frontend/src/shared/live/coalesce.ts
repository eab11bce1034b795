/**
 * Runs `job` when asked, never twice at once and never within `pause` ms of its last run.
 * A request that comes meanwhile is not lost: it leads to one more run. `job` must not reject.
 */
export function coalesce(job: () => Promise<void>, pause: number): () => void {
  let wanted = false;
  let busy = false;

  async function drain() {
    busy = true;
    while (wanted) {
      wanted = false;
      await job();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    busy = false;
  }

  return () => {
    wanted = true;
    if (!busy) void drain();
  };
}
