/** The ranking weights, which serve every crawl. `npm run bench:search` measures a change to them. */
export const RANKING = {
  /** BM25's saturation and length normalisation. */
  k1: 1.6,
  b: 0.7,
  /** A Korean word is several bigrams, so having each matters more than having one often. */
  unspacedK1: 0.6,
  /** The frequency in anchor text that earns half its points. A link or two may be chance. */
  anchorK1: { term: 2, exactMatch: 1.5 },
  /** For a page that has all of the query in that field. */
  points: { text: 2, title: 0.7, headings: 0.15, url: 0.15, anchors: 0.4, proximity: 0.6 },
  /** For a field that says the query and nothing else. Explanations call this factor `name`. */
  exactMatch: { title: 0.8, heading: 0.5, url: 0.4, anchors: 0.6 },
  /** The share of those points for the title "Sorting" under the query "about sorting". */
  withoutStopWords: 0.7,
  /** What "runs" counts for under the query "running". */
  otherForm: { text: 0.7, title: 0.8 },
  /** What "data base" counts for under the query "database". It is low, since the two words may be counted apart. */
  splitWord: 0.1,
  /** Shares of the points above, gained or lost. */
  priors: { pageRank: 0.04, depth: 0.01, listing: 0.35, untranslated: 0.1 },
  /** These keep PageRank within -8% and +12%, and depth within -10%, so that a home page cannot win every query. */
  minLogPageRank: -2,
  maxLogPageRank: 3,
  maxDepth: 10,
  /** Each is more than all else together, so that the score alone puts full matches first and spam last. */
  allWords: 20,
  spam: -40,
};
