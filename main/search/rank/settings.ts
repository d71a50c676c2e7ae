/** The one set of ranking settings. Points are for a page that has all of the query in that place. */
export const RANKING = {
  /** BM25's saturation and length normalisation. */
  k1: 1.6,
  b: 0.7,
  /** One word is several pairs of syllables, so having each matters more than having one often. */
  denseK1: 0.6,
  points: { text: 2, title: 0.7, headings: 0.15, url: 0.15, anchors: 0.4, closeness: 0.6 },
  /** For being called just what the query says. */
  name: { title: 0.8, heading: 0.5, url: 0.4, anchors: 0.6 },
  /** Shares of the points above, gained or lost. */
  shares: { pageRank: 0.04, depth: 0.01, listing: 0.35, untranslated: 0.1 },
  /** More than all else together, so that a score alone gives the order. */
  allWords: 20,
  spam: -40,
};
