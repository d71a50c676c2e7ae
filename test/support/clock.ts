import { steadyClock, type Clock } from '../../main/util/clock.ts';

interface Timer {
  due: number;
  call: () => void;
  timer?: NodeJS.Timeout;
}

/** A clock that runs `speed` times as fast and can skip ahead, so that tests of delays need not wait. */
export function fastClock(speed = 1) {
  const start = steadyClock.now();
  const timers = new Set<Timer>();
  let skipped = 0;
  const now = () => start + (steadyClock.now() - start) * speed + skipped;

  function arm(entry: Timer) {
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
