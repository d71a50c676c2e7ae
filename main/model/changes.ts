// The stored record of what recrawls found. main/changes says what it means.
import type { Fold } from '../../shared/changes.ts';
import type { Change } from '../../shared/urls.ts';

/** An answer in a recrawl that is not plainly the same as the stored one, and so waits to be compared. */
export interface Sighting {
  urlId: number;
  host: string;
  /** By the status and the bytes alone. */
  seen: Change;
  /** The fetch that brought the version which was stored until now, and the status of the last answer. */
  beforeFetch: number | null;
  beforeStatus: number | null;
  /** The reason of the URL's verdict, or else its state, before and after this answer. */
  was: string | null;
  became: string;
}

/** What is said of one page in one recrawl. */
export interface Judgement {
  id: number;
  /** `unchanged` if it is folded, or if nothing that a reader sees differs. */
  change: Change;
  fold: Fold | null;
  /** The change that it is folded under. */
  underId: number | null;
  /** JSON: which of its lines are folded, and why. */
  marks: string;
}

/** A second fetch of the page showed that a slot changes by itself. Both numbers are hashes, so no text is kept. */
export interface NoiseEvidence {
  recrawl: number;
  urlId: number;
  slot: number;
  /** Where it was seen. A slot counts for other pages once it has two witnesses. */
  witness: number;
}

/** The part of a batch that is about changes. */
export interface ChangeBatch {
  sightings?: Sighting[];
  /** Ignored for a change whose page has been fetched again since `afterFetch`. */
  differences?: { id: number; afterFetch: number | null; packed: Uint8Array; sampleId?: number | null }[];
  /** Differences that others are packed against. `id` is that of the fetch which brought it. */
  samples?: { id: number | null; urlId: number; packed: Uint8Array }[];
  evidence?: NoiseEvidence[];
  /** `basis` is a digest of the rules and the evidence that it went by. */
  judged?: { recrawl: number; basis: string; judgements: Judgement[] };
  read?: { ids: number[]; isRead: boolean };
}
