/** A page's `title`, and the headings that might stand in for it, best first. */
export interface PageNames {
  title: string;
  headings: string[];
}

/** Two manuals may each have an "Introduction". Three pages under a title that they repeat in a heading are a template. */
const MIN_PAGES = { withAnyTitle: 2, repeatingTitle: 3 };

/**
 * What to call a page whose title other pages have too: its rarest heading, since the names of the site and the board
 * are on the others as well. `counts` and `pages` are of the pages with that title, this one included.
 */
export function ownTitle({ title, headings }: PageNames, counts: ReadonlyMap<string, number>, pages: number): string {
  const repeatsTitle = headings.some((heading) => title.includes(heading));
  if (pages < (repeatsTitle ? MIN_PAGES.repeatingTitle : MIN_PAGES.withAnyTitle)) return title;
  let [best, fewest] = [title, pages];
  for (const heading of headings) {
    const count = counts.get(heading) ?? 1;
    if (count < fewest) [best, fewest] = [heading, count];
  }
  return best;
}
