/** What the table of pages shows of a page's text. It is kept with the fetch, and can be made again from its body. */
export interface PageSummary {
  /** Null for a noarchive page, which may keep none of its text. */
  description: string | null;
  heading: string | null;
  words: number;
  language: string | null;
  date: string | null;
}
