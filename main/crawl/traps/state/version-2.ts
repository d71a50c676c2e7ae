// How to read the state that Crawldeck 0.1.0 saved. A new table needs no entry here; a renamed one does.

/** Version 2 numbered its tables and hashed the number into each key, so these tables keep it as their salt. */
export const VERSION_2_SALTS: Record<string, Record<string, number> | undefined> = {
  pages: { parents: 1, patterns: 2, clusters: 3, counters: 4, novel: 5, ledToNovel: 6, linkedFrom: 7, samples: 8 },
  tokens: { seen: 9, words: 34, leaderCounts: 38, leaders: 38, sectionNumbers: 39 },
  texts: { firstWithDigest: 10, shown: 12, ownWords: 25, order: 26, bases: 27, pagesWithText: 28 },
  noiseMasks: { refetched: 23 },
  clusters: { byWord: 29, byText: 35 },
  calendars: { strides: 42, skipped: 43 },
  pageViews: { plainPages: 32, slots: 33 },
  sessions: { handOvers: 37, found: 37, listed: 46 },
  suggestions: { articles: 45 },
  pipeline: { settings: 24 },
  aliases: { identities: 13, representatives: 14, coarseScopes: 17, fineScopes: 18, secondHashes: 47 },
  errorPages: { firstWithText: 11 },
  noise: { lookAlikes: 21, refetches: 23, slightPages: 30 },
  novelty: { headings: 21, files: 31 },
  views: { evidenceOfPage: 19, seenOnBase: 20, addedNames: 36 },
  generatedSpaces: { inconclusive: 41, byForm: 44 },
  endlessHosts: { firstPages: 10, generations: 22 },
};

/** Version 2 saved its record tables as a list, in this order. */
const RECORD_TABLES = `pages.urls patterns.stats clusters.records parameters.evidence pageViews.evidence
  generatedSpaces.spaces noiseMasks.noise errorPages.texts endlessHosts.domain detections.records`.split(/\s+/);

/** Pairs of a record's field in version 2 and its name today. */
const RENAMED_FIELDS = `paid:novel led:ledToNovel run:redundantRun loopRun:cycleRun walkRun:stepRun walk:steppedPattern
  region:cluster heir:mergedInto dossier:detection honest:novelInCycle diver:followedSample sort:role minted:isSession
  refiled:backfilled debt:redundant subjects:basePages fertile:linking ways:directions`;
const NEW_NAMES = new Map(RENAMED_FIELDS.split(/\s+/).map((pair) => pair.split(':') as [string, string]));

function renameFields(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [NEW_NAMES.get(name) ?? name, field]));
}

/** The fields of a blob's header that version 3 changed, from the header's text in version 2. */
export function upgradeHeader(json: string): { lengths: number[]; records: Record<string, unknown> } {
  const { ledgers, shelves } = JSON.parse(json, renameFields) as { ledgers: number[]; shelves: unknown[] };
  return { lengths: ledgers, records: Object.fromEntries(RECORD_TABLES.map((name, index) => [name, shelves[index]])) };
}
