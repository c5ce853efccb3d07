interface Log {
  warn: (details: { err: unknown }, message: string) => void;
}

export interface Repeating {
  /** Runs the step now, or again as soon as the one in progress ends. */
  wake: () => void;
  stop: () => Promise<void>;
}

/** Runs a step again and again with a pause between, never two at once. A failure is logged once, until it clears. */
export function repeat(name: string, pauseMs: number, log: Log, step: () => Promise<void>): Repeating {
  const state = { stopped: false, failing: false, pause: Promise.withResolvers<void>() };

  async function loop(): Promise<void> {
    while (!state.stopped) {
      state.pause = Promise.withResolvers();
      try {
        await step();
        state.failing = false;
      } catch (error) {
        if (!state.failing && !state.stopped) log.warn({ err: error }, `${name} failed, and will be tried again`);
        state.failing = true;
      }
      const timer = setTimeout(state.pause.resolve, pauseMs);
      await state.pause.promise;
      clearTimeout(timer);
    }
  }

  const ended = loop();
  return {
    wake: () => state.pause.resolve(),
    stop: () => {
      state.stopped = true;
      state.pause.resolve();
      return ended;
    },
  };
}
