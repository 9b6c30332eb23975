/** Work that may be paused at each `yield`. */
export type Steps<Result = void> = Generator<void, Result>;

export const SLICE_MS = 6;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Runs `steps`, and lets the browser paint and take input between slices of them. */
export async function inSlices<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await sleep(0);
  }
}

/** Wraps `job` so that runs never overlap: all calls made during one run share one further run. */
export function oneAtATime(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let next: Promise<void> | undefined;
  const run = (): Promise<void> => {
    if (running) return (next ??= running.then(run, run));
    next = undefined;
    return (running = job().finally(() => (running = undefined)));
  };
  return run;
}
