import { steadyClock, type Clock } from '../../main/util/clock.ts';

/** Time that runs faster, and that a test can put forward, so that tests of waiting do not wait. */
export function fastClock(speed = 1) {
  const start = steadyClock.now();
  const timers = new Set<{ due: number; call: () => void; timer?: NodeJS.Timeout }>();
  let skipped = 0;
  const now = () => start + (steadyClock.now() - start) * speed + skipped;

  function arm(entry: { due: number; call: () => void; timer?: NodeJS.Timeout }) {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(
      () => timers.delete(entry) && entry.call(),
      Math.min(2 ** 31 - 1, Math.max(0, (entry.due - now()) / speed)),
    );
  }

  const clock: Clock = {
    now,
    after(ms, call) {
      const entry = { due: now() + ms, call, timer: undefined };
      timers.add(entry);
      arm(entry);
      return () => {
        clearTimeout(entry.timer);
        timers.delete(entry);
      };
    },
  };
  return {
    ...clock,
    skip(ms: number) {
      skipped += ms;
      timers.forEach(arm);
    },
  };
}
