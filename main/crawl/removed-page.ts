import type { ReadPage } from './read-result.ts';

/** What stays may be a template that is not marked as such, so a third of the words going is enough. */
const MIN_LOST_SHARE = 1 / 3;
/** A notice and its advice. A page that has gained more has been rewritten. */
const MAX_GAINED_WORDS = { renamed: 80, sameName: 25 };

/** The page's words outside links, menus and headings: in all, and in the blocks that the other page lacks. */
function wordsBeyond({ fingerprints }: ReadPage, other: ReadPage): { all: number; own: number } {
  const shared = new Set(other.fingerprints.blocks);
  const words = { all: 0, own: 0 };
  fingerprints.bodyWords.forEach((count, index) => {
    words.all += count;
    if (!shared.has(fingerprints.blocks[index] ?? 0)) words.own += count;
  });
  return words;
}

/**
 * Whether a notice such as "This post has been deleted" has taken the place of the stored page. A product that keeps
 * its description under "This item is no longer available" has only changed, and so has an article about error 404.
 * `stored` is null where no body was kept.
 */
export function isRemoved(page: ReadPage, stored: ReadPage | null, storedTitle: string | null): boolean {
  if (!page.missingNotice) return false;
  if (!stored) return page.title !== storedTitle;
  const lostHeading = stored.document.headings?.some((text) => !page.document.headings?.includes(text));
  const lostName = page.title !== stored.title || lostHeading;
  if (stored.missingNotice && !lostName) return false;
  if (wordsBeyond(page, stored).own > MAX_GAINED_WORDS[lostName ? 'renamed' : 'sameName']) return false;
  const { all, own: lost } = wordsBeyond(stored, page);
  // A list keeps its entries when one of them turns into "Deleted post".
  const links = new Set(page.links.map(({ key }) => key));
  const entries = stored.links.filter(({ chrome }) => !chrome);
  const keepsLinks = entries.filter(({ key }) => links.has(key)).length > entries.length / 2;
  if (lostName) return lost > 0 || !keepsLinks;
  return lost >= MIN_LOST_SHARE * all && (lost > 0 || !keepsLinks);
}
