import type { WaitReason } from '../politeness/crawl-throttle.ts';

export interface Outage {
  /** The URLs that failed, where they are so many that the host may be down although its robots.txt answers. */
  failedIds: number[] | null;
  checks: number;
}

/** What a host's queue is doing, and so what it waits for. */
export type HostState =
  /** Nothing is due. */
  | { name: 'idle' }
  /** In the ready queue, behind other hosts. */
  | { name: 'ready' }
  /** Sending requests, as fast as its rate limiter allows. */
  | { name: 'fetching' }
  /** For robots.txt, a health check, or the time of a URL's next try. */
  | { name: 'waiting'; wait: WaitReason }
  /** The host or the network is down. It is checked again at `wait.until`. */
  | { name: 'down'; wait: WaitReason & { until: number }; outage: Outage }
  /** Given up, but still writing that to the store. */
  | { name: 'parking' }
  /** Nothing is fetched until it is unparked. */
  | { name: 'parked' };

export type HostEvent =
  | { type: 'woken' | 'started' | 'yielded' | 'wait-ended' | 'gave-up' | 'unparked' | 'loop-ended' }
  | { type: 'wait-began'; wait: WaitReason }
  | { type: 'found-down'; wait: WaitReason & { until: number }; outage: Outage };

/** All transitions of a host's queue. An event that does not apply leaves the state as it is. */
export function nextHostState(state: HostState, event: HostEvent): HostState {
  switch (event.type) {
    case 'woken':
      return state.name === 'idle' ? { name: 'ready' } : state;
    case 'yielded':
      return { name: 'ready' };
    case 'started':
    case 'wait-ended':
      return { name: 'fetching' };
    case 'wait-began':
      return { name: 'waiting', wait: event.wait };
    case 'found-down':
      return { name: 'down', wait: event.wait, outage: event.outage };
    case 'gave-up':
      return { name: 'parking' };
    case 'unparked':
      if (state.name === 'parked') return { name: 'idle' };
      return state.name === 'parking' || state.name === 'down' ? { name: 'fetching' } : state;
    case 'loop-ended':
      return { name: state.name === 'parking' ? 'parked' : 'idle' };
  }
}
