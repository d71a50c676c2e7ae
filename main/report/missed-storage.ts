import type { Facts } from '../../shared/codes/phrases.ts';
import type { Role } from '../model/records.ts';
import type { Address } from '../url/address.ts';

/** What a visit noted on a URL that points to something missed. `saved` and `noindex` are only counted. */
export type Mark =
  | 'login'
  | 'nofollow-root'
  | 'script-links'
  | 'script-shell'
  | 'loads-content'
  | 'post-wanted'
  | 'clicks-withheld'
  | 'too-large'
  | 'damaged'
  | 'unreadable'
  | 'saved'
  | 'noindex';

export interface MarkedUrl extends Address {
  id: number;
  role: Role;
  referrerId: number | null;
  status: number | null;
  evidence: Facts;
  /** Of the link by which it was found. */
  linkText: string;
  /** It redirects, by a header, a refresh or a script. */
  leadsOn: boolean;
  /** A recrawl was turned away from it, and its stored version stays. */
  lost: boolean;
}

/** URLs that are blocked, or that wait to be fetched again, have no marks. */
export interface MissedViews {
  /** One pass over the URLs. */
  countMarks(): Promise<Record<Mark, number>>;
  /** In order of id. */
  marked(mark: Mark, after: number, limit: number): Promise<MarkedUrl[]>;
  /** What the crawl noted as assets of the page with this key, with the data that it loaded in a browser. */
  assetsOf(key: string): Promise<Address[]>;
}
