/** English words that say little about a topic. They are indexed, but a query that has other words does not need them. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about also am an and any anyone are as at be been being but by can could did do does doing for from had has have
  having he her here him his how i if in into is it its may me might must my of on onto or our shall she should so
  some such than that the their them then there these they this those to upon us very was we were what when where
  whether which who whom whose why will with would you your`.split(/\s+/),
);
