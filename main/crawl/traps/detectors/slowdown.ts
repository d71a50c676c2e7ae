import type { TrapDetector } from '../model/detector.ts';

/** The factor at which all recent pages are copies. It falls to 1 at half of them. */
const MAX_SLOWDOWN = 4;
/** The weight of the latest page in the share of copies, so that a dozen new pages bring the speed back. */
const LATEST_PAGE_SHARE = 1 / 16;

/** Slows down on a host that keeps serving copies. */
export const slowdown: TrapDetector<{ copyShare: number }> = {
  name: 'slowdown',
  initial: () => ({ copyShare: 0 }),
  observe(state, { content, verdict, observation }) {
    const isCopy = verdict.exclude !== null || observation.exactCopyOf !== null;
    if (content) state.copyShare += LATEST_PAGE_SHARE * (Number(isCopy) - state.copyShare);
  },
  slowdown: ({ copyShare }, { settings }) => (settings.slowdown ? 1 + (MAX_SLOWDOWN - 1) * (2 * copyShare - 1) : 1),
};
