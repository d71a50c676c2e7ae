import type { Reason } from '../../shared/codes/reasons.ts';
import type { RevisitState } from '../../shared/urls.ts';
import type { OwnState, Role } from './records.ts';

/** The fields of a URL that an operator's action can overwrite, in the form that the store has them. */
export interface UrlFields {
  state: OwnState;
  reason: Reason | null;
  /** JSON. */
  evidence: string | null;
  revisit: RevisitState | null;
  revisitReason: Reason | null;
  revisitEvidence: string | null;
  group: string | null;
  detection: string | null;
  attempts: number;
  blockedBy: string | null;
  role: Role;
  rank: number;
  depth: number;
  referrerId: number | null;
}

/** What a verdict overwrites on a URL that keeps its result, and on any other. */
export const REVISIT_FIELDS = [
  'revisit',
  'revisitReason',
  'revisitEvidence',
  'group',
  'detection',
  'attempts',
] as const;
export const VERDICT_FIELDS = ['state', 'reason', 'evidence', ...REVISIT_FIELDS] as const;

export interface UrlSnapshot extends UrlFields {
  id: number;
  href: string;
  fetchedAt: number | null;
  /** Some page links or redirects to it. */
  isLinked: boolean;
}

/** URLs that had the same values. A trap's thousands of held URLs are one of these. */
export interface EarlierValues {
  values: Partial<UrlFields>;
  ids: number[];
}

/** The state, or the revisit's state, that the values give back. Undefined if they are no verdict. */
export function stateIn({ state, revisit }: Partial<UrlFields>): OwnState | null | undefined {
  return revisit ?? state ?? revisit;
}
