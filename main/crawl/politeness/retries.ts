const FIRST_RETRY_WAIT_MS = 500;
const MAX_RETRY_WAIT_MS = 60_000;

/** Exponential backoff: the wait after this many failed tries. */
export function retryWaitMs(tries: number): number {
  return Math.min(MAX_RETRY_WAIT_MS, FIRST_RETRY_WAIT_MS * 2 ** (tries - 1));
}
