/**
 * What scripts kept from the crawl on one page. Each field is also a key of the URL's `evidence`, and is there only
 * while the gap is: a page whose script links were all followed has no `scriptLinks`.
 */
export interface ScriptSignals {
  /** Links that only a script can follow, and that were not followed. Mended by `render: 'auto'`. */
  scriptLinks?: number;
  /** One of them, such as `fn_view('123')`. */
  scriptLink?: string;
  /** Its text arrived, but a list or its comments are left to scripts, which did not run. Mended by `render: 'auto'`. */
  loadsContent?: true;
  /** An address, without its query, that wants POST. Mended by adding it to `allowPost`. A failed URL may have it too. */
  wantsPost?: string;
  /** The host on which nothing was pressed, since the crawl is signed in there. Mended by adding it to `allowClicks`. */
  clicksWithheld?: string;
}

/** What was done about a page's scripts. These are keys of its `evidence` too. */
export interface ScriptNotes {
  /** How many addresses its script links led to. */
  followedScriptLinks?: number;
  /** The browser had it, and found no content that its HTML lacks. */
  triedInBrowser?: true;
  /** The `maxClicks` that ran out while there was more to press. */
  clicksCut?: number;
}
