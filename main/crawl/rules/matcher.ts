import type { Subject } from './spelling.ts';

/** A compiled rule of any form. */
export interface Matcher {
  /** The spelling that is saved. */
  text: string;
  /** Each is part of some spelling of every URL that matches, so a large set of rules can be looked up by them. */
  literals: string[];
  /** Part of the host name of every URL that matches. */
  host?: string;
  test(subject: Subject): boolean;
}
