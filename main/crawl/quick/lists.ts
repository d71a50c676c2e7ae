// Finds, in the stored links, the few pages on which a site's new pages appear.
import { isAhead, isLaterPage, isPagerLink, serialOf, withPageNumber } from './paging.ts';
import type { GraphPage, StoredLink } from './storage.ts';

/** A page that alone leads to this many is a list, whatever its address. */
const MIN_OWN_ENTRIES = 3;
/** So many alike entries of one list are its posts. Their attachments do not make them lists. */
const MIN_POSTS = { ofPagedList: 5, ofSinglePage: 30 };
/** Boards that have no post yet. More than this are rather a calendar's days or a search's results. */
const MAX_EMPTY_LISTS = 5;
const LIST_NAME =
  /(?:list|board|bbs|notices?|news|blog|posts|articles|announcements|press|events|jobs|forum)\w*(?:\.\w+|\/)?(?:\?|$)|\/(?:boards?|bbs)\/[a-z_-]+\/?$/i;

/** What a page links to. `entries` are in its content; `pager` leads to further pages of the same list. */
export interface PageLinks {
  entries: GraphPage[];
  pager: GraphPage[];
}

export function sortLinks(from: GraphPage, links: StoredLink[], pages: ReadonlyMap<number, GraphPage>): PageLinks {
  const sorted: PageLinks = { entries: [], pager: [] };
  for (const { to, text, chrome } of links) {
    const page = pages.get(to);
    if (page && isPagerLink(from.key, { key: page.key, text })) sorted.pager.push(page);
    else if (page && !chrome) sorted.entries.push(pages.get(page.copyOf ?? to) ?? page);
  }
  return sorted;
}

/** A post is the same post from whichever page of the list it is reached. */
const identityOf = ({ key }: GraphPage): string => withPageNumber(key, null);
const pathOf = ({ key }: GraphPage): string => key.split('?', 1)[0] ?? key;

function largestGroup(entries: GraphPage[]): GraphPage[] {
  const groups = new Map<number, GraphPage[]>();
  for (const entry of entries) {
    const group = groups.get(entry.pattern) ?? [];
    group.push(entry);
    groups.set(entry.pattern, group);
  }
  return [...groups.values()].reduce((most, group) => (group.length > most.length ? group : most), []);
}

const newestOf = (posts: GraphPage[]): GraphPage | undefined =>
  posts.reduce((best, post) => (best && serialOf(post.key) > serialOf(best.key) ? post : best), posts[0]);

/**
 * Takes the pages from the shallowest down, and keeps each that leads to pages which no list before it does. That
 * leaves out a board's other sort orders, tags and monthly archives, and posts that repeat the list below their text.
 */
export class ListFinder {
  private readonly lists = new Set<GraphPage>();
  private readonly laterPages = new Set<GraphPage>();
  private readonly posts = new Set<string>();
  private readonly listed = new Set<string>();
  /** The "latest news" of a front page is no reason to leave out the board that it comes from. */
  private readonly onFrontPage = new Set<string>();
  /** Ids. What one of these led to counts as listed, though it has since moved to a page that was not fetched again. */
  private readonly listPages = new Set<number>();

  constructor(private readonly links: ReadonlyMap<GraphPage, PageLinks>) {}

  find(): GraphPage[] {
    const candidates = [...this.links.keys()]
      .filter(({ key }) => !isLaterPage(key))
      .sort((one, other) => one.depth - other.depth || one.key.length - other.key.length || one.id - other.id);
    // Lists with several pages go first, or a site map that nobody updates would stand in for them.
    // Of those the shortest address does, since a post on the front page may have its board's pager below its text.
    const paged = candidates.filter((page) => this.linksOf(page).pager.length > 0);
    for (const page of paged.sort((one, other) => one.key.length - other.key.length)) this.consider(page);
    for (const page of candidates) if (this.linksOf(page).pager.length === 0) this.consider(page);
    const paths = new Set([...this.lists].flatMap((list) => (list.key.includes('?') ? pathOf(list) : [])));
    const isLikeList = (page: GraphPage): boolean => paths.has(pathOf(page)) || LIST_NAME.test(page.key);
    // A short board's posts have its path too.
    const boardPaths = new Map([...this.lists].map((list) => [list.id, pathOf(list)]));
    const isPost = (page: GraphPage): boolean => boardPaths.get(page.referrer ?? 0) === pathOf(page);
    const empty = candidates.filter(
      (page) =>
        this.mayBeList(page) && !this.lists.has(page) && isLikeList(page) && !isPost(page) && this.isEmpty(page),
    );
    return [...this.lists, ...empty.slice(0, MAX_EMPTY_LISTS)];
  }

  /** After `find`: it is neither a post nor a later page of a list. */
  mayBeList(page: GraphPage): boolean {
    return !this.laterPages.has(page) && !this.posts.has(identityOf(page)) && !isLaterPage(page.key);
  }

  private linksOf(page: GraphPage): PageLinks {
    return this.links.get(page) ?? { entries: [], pager: [] };
  }

  /** Its links, if any, are those of a menu. */
  private isEmpty(page: GraphPage): boolean {
    const isMenuItem = (entry: GraphPage): boolean => entry.depth <= page.depth && !this.posts.has(identityOf(entry));
    return page.copyOf === null && this.linksOf(page).entries.every(isMenuItem);
  }

  /** The page and all that its pager leads to, step by step. */
  private seriesOf(first: GraphPage): GraphPage[] {
    const series = new Set([first]);
    for (const page of series)
      for (const next of this.linksOf(page).pager) if (!this.laterPages.has(next)) series.add(next);
    return [...series];
  }

  private consider(first: GraphPage): void {
    if (this.laterPages.has(first)) return;
    const series = this.seriesOf(first);
    for (const page of series.slice(1)) this.laterPages.add(page);
    const isPaged = series.length > 1;
    if (!isPaged && this.posts.has(identityOf(first))) return;
    const isNamedList = LIST_NAME.test(first.key);
    const entries = series.flatMap((page) => this.linksOf(page).entries);
    const isListed = (entry: GraphPage): boolean =>
      this.listed.has(identityOf(entry)) ||
      this.listPages.has(entry.referrer ?? 0) ||
      (!isNamedList && !isPaged && this.onFrontPage.has(identityOf(entry)));
    const own = new Set(entries.filter((entry) => entry.depth > 0 && !isListed(entry)).map(identityOf));
    const posts = largestGroup([...new Set(entries)]);
    const isNeeded = own.size >= (isPaged || isNamedList ? 1 : MIN_OWN_ENTRIES);
    if (first.depth > 0 && !isNeeded && !(isPaged && this.aloneShowsNewest(first, posts))) return;

    this.lists.add(first);
    const isFrontPage = first.depth === 0 && !isPaged;
    for (const entry of entries) (isFrontPage ? this.onFrontPage : this.listed).add(identityOf(entry));
    if (!isFrontPage) for (const { id } of series) this.listPages.add(id);
    if (posts.length < MIN_POSTS[isPaged ? 'ofPagedList' : 'ofSinglePage']) return;
    for (const post of posts) this.posts.add(identityOf(post));
    this.addGrowingEnd(series, posts);
  }

  /** An index from A to Z, or a ranking, has all the posts too, but a new one does not come to its first page. */
  private aloneShowsNewest(first: GraphPage, posts: GraphPage[]): boolean {
    const newest = newestOf(posts);
    const shows = (page: GraphPage): boolean =>
      this.linksOf(page).entries.some((entry) => newest && identityOf(entry) === identityOf(newest));
    return posts.length >= this.posts.size / 2 && shows(first) && ![...this.lists].some(shows);
  }

  /** A list that has its oldest post first grows on its last page. */
  private addGrowingEnd(series: GraphPage[], posts: GraphPage[]): void {
    const newest = newestOf(posts);
    const page = series.find((each) => newest && this.linksOf(each).entries.includes(newest));
    const isLast = (each: GraphPage): boolean => series.every(({ key }) => !isAhead(key, each.key));
    if (page && isLast(page)) this.lists.add(page);
  }
}
