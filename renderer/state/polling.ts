import type { CommandName } from '../../shared/commands.ts';

/** A slow command is polled less often, so that it takes at most this share of the service's time. */
const MAX_POLLING_SHARE = 0.05;
const MAX_POLL_INTERVAL_MS = 15_000;

const lastTwoDurations = new Map<CommandName, [number, number]>();

export function recordDuration(name: CommandName, ms: number): void {
  lastTwoDurations.set(name, [ms, lastTwoDurations.get(name)?.[0] ?? 0]);
}

/** `wantedMs`, or longer if the command is slow. */
export function pollInterval(name: CommandName, wantedMs: number): number {
  // One slow call does not count: the first may have waited for the query thread to start.
  const durationMs = Math.min(...(lastTwoDurations.get(name) ?? [0]));
  return Math.max(wantedMs, Math.min(durationMs / MAX_POLLING_SHARE, MAX_POLL_INTERVAL_MS));
}
