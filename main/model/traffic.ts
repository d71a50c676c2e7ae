import type { RequestCounts } from '../../shared/costs.ts';

/** What one host, or one pattern of it, has cost lately. */
export interface TrafficRow extends RequestCounts {
  host: string;
  /** Null for the host as a whole. */
  pattern: string | null;
  /** URLs that entered and that left its queue in the last `trendSeconds`. */
  entered: number;
  left: number;
}

/** An engine's recent requests, added up. */
export interface Traffic extends RequestCounts {
  seconds: number;
  trendSeconds: number;
  rows: TrafficRow[];
}
