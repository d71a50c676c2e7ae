/** The part of a batch that is about saved searches. */
export interface SavedSearchBatch {
  /** The ids of the pages that a search matches at the time `at`. The first time, none of them is new. */
  checked?: { query: string; at: number; ids: number[] };
  read?: string;
  removed?: string;
}
