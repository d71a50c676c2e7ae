// What a site calls a page: a post's title, a file's name, a commit's hash. Never a word for a kind of page, as "log" is.
import { normalize } from '../analysis/characters.ts';
import { decodeUrl } from '../index/exact-match.ts';
import { parseQuery } from '../query/parse.ts';
import { scoredTerms, termName, type QueryTerm } from '../query/query.ts';
import type { Candidate } from './candidates.ts';
import type { Lookup } from './lookup.ts';
import { lookUpTerm } from './postings.ts';

/** Where every page has the same title, its name is a line among this many first characters of its text. */
const OPENING_CHARS = 400;
const TITLE_SEPARATOR = /\s[^\p{L}\p{N}\s]+\s|:\s/u;
/** Many pages of a listing show the time that links to one of them. */
const DATE_OR_TIME = /^\d+[-:/][\d\s:/-]+$/;
const MIN_NAME_CHARS = 2;
/** Tabs and buttons ("log", "Timeline") have few words, and stand on a large share of a host's pages. */
const LABEL = { maxTerms: 3, minShare: 0.25, minPages: 12 };

export interface PageName {
  /** In lower case. */
  text: string;
  /** Links to the page say it. */
  linked: boolean;
  inTitle: boolean;
}

const squash = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
const wordsOf = (text: string): string => ` ${text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
/** "commitdiff" does not have "diff". */
export const hasWords = (text: string, words: string): boolean => wordsOf(text).includes(wordsOf(words));

const longestFirst = (names: string[]): string[] => names.sort((a, b) => b.length - a.length);

/** A name stands in two places: in the page and in a link to it, or in its title and its address. The best come first. */
function possibleNames({ details, text, url }: Candidate, linkTexts: string[]): PageName[] {
  const title = details?.title.toLowerCase() ?? '';
  const opening = text?.content.slice(0, OPENING_CHARS).toLowerCase().split('\n') ?? [];
  const linked = [...new Set(linkTexts.flatMap((lines) => normalize(lines).toLowerCase().split('\n')))];
  const { pathname, search } = new URL(url.href);
  const segments = decodeUrl(pathname).toLowerCase().split('/').filter(Boolean);
  const address = squash(decodeUrl(pathname + search));
  const names = [
    ...longestFirst(linked.filter((name) => hasWords(title, name))),
    ...segments.slice(-1).filter((name) => title.includes(name) && hasWords(title, name)),
    ...longestFirst(title.split(TITLE_SEPARATOR).filter((side) => address.includes(squash(side)))),
    ...longestFirst(linked.filter((name) => opening.includes(name))),
  ];
  // `/blame/a.txt` is one of many blames, even where too few were fetched to show it.
  const isRouteWord = (name: string): boolean => /^[a-z]+$/.test(name) && segments.slice(0, -1).includes(name);
  return [...new Set(names)]
    .filter((name) => squash(name).length >= MIN_NAME_CHARS && !DATE_OR_TIME.test(name) && !isRouteWord(name))
    .map((name) => ({ text: name, linked: linked.includes(name), inTitle: hasWords(title, name) }));
}

/** Names the pages of one host. */
export class PageNames {
  private readonly hostPages: number;
  private readonly common = new Map<string, boolean>();

  constructor(
    private readonly lookup: Lookup,
    private readonly host: string,
  ) {
    this.hostPages = lookup.catalog.pages.reduce((count, page) => count + Number(page?.host === host), 0);
  }

  /** The candidate's details and text must be loaded. */
  async of(candidate: Candidate, linkTexts: string[]): Promise<PageName | undefined> {
    for (const name of possibleNames(candidate, linkTexts)) if (!(await this.isLabel(name.text))) return name;
    return undefined;
  }

  private async isLabel(name: string): Promise<boolean> {
    const terms = scoredTerms(parseQuery(`"${name.replaceAll('"', ' ')}"`));
    if (terms.length > LABEL.maxTerms) return false;
    for (const term of terms) {
      if (!this.common.has(termName(term))) this.common.set(termName(term), await this.isCommon(term));
      if (!this.common.get(termName(term))) return false;
    }
    return true;
  }

  private async isCommon(term: QueryTerm): Promise<boolean> {
    const { crawl, catalog } = this.lookup;
    const pages = new Set<number>();
    for (const { ids } of await lookUpTerm(crawl.source, term)) {
      for (let at = 0; at < ids.length; at++) {
        const page = catalog.pages[catalog.slotOf(ids[at] ?? 0)];
        if (page?.host === this.host) pages.add(page.id);
      }
    }
    return pages.size >= Math.max(LABEL.minPages, LABEL.minShare * this.hostPages);
  }
}
