import { FileInfo } from './files.ts';
import { z } from 'zod';
import { Facts } from './codes/phrases.ts';

export const SearchRequest = z.object({
  query: z.string(),
  limit: z.int().min(1).max(1000).default(10),
  offset: z.int().min(0).default(0),
  host: z.string().optional(),
  language: z.string().optional(),
});
export type SearchRequest = z.infer<typeof SearchRequest>;

/** Start and end offsets of the words to highlight. */
const Marks = z.array(z.tuple([z.number(), z.number()]));

export const SearchResult = z.object({
  url: z.string(),
  title: z.string(),
  snippet: z.string(),
  score: z.number(),
  /** The crawl that holds the page. */
  crawl: z.string(),
  titleMarks: Marks,
  snippetMarks: Marks,
  language: z.string().nullable(),
  /** The page's own date, as YYYY-MM-DD. */
  date: z.string().nullable(),
  /** Present for a document or an archive. */
  file: FileInfo.optional(),
  gone: z.boolean(),
  hasCachedCopy: z.boolean(),
  /** False for a partial match. */
  matchesAll: z.boolean(),
  /** URLs of copies folded into this result. */
  copies: z.array(z.string()),
  /** Why it ranks here: the parts of its score, for `describeRankFactor`. */
  explanation: z.array(z.object({ factor: z.string(), points: z.number(), facts: Facts })),
  /** For `describeSpamSignal`. */
  spam: z.object({ signals: z.array(z.object({ kind: z.string(), facts: Facts })), overruled: z.boolean() }).nullable(),
});
export type SearchResult = z.infer<typeof SearchResult>;

const Facet = z.array(z.object({ value: z.string(), count: z.number() }));

export const SearchAnswer = z.object({
  total: z.number(),
  results: z.array(SearchResult),
  suggestion: z.string().nullable(),
  hosts: Facet,
  languages: Facet,
});
export type SearchAnswer = z.infer<typeof SearchAnswer>;

/** A whole document with no script, form or outside reference, for a sandboxed frame. */
export const CachedCopy = z.object({ url: z.string(), fetchedAt: z.number(), html: z.string() });
export type CachedCopy = z.infer<typeof CachedCopy>;
