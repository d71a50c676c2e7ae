import { create } from 'zustand';
import type { ScreenName } from '../../shared/bridge.ts';
import type { Change, UrlState } from '../../shared/urls.ts';

/** The filter or selection that a screen opens with. */
export interface ScreenParams {
  host?: string;
  pattern?: string;
  state?: UrlState;
  trap?: string;
  change?: Change;
}

/** What narrows or widens a search, besides its query. An empty host or language means all. */
export interface SearchOptions {
  allCrawls: boolean;
  host: string;
  language: string;
}

const NO_SEARCH_OPTIONS: SearchOptions = { allCrawls: false, host: '', language: '' };

/** What the page's address records, and so what Reload and Back bring back. */
export interface Place {
  crawl: string | null;
  screen: ScreenName | 'library';
  params: ScreenParams;
  /** Shared by the header's field and the Search screen. */
  query: string;
  searchOptions: SearchOptions;
  /** The inspector's history, latest last. Empty while it is closed. */
  inspected: { crawl: string; url: string }[];
}

interface Navigation extends Place {
  /** True on the first launch, until the welcome banner is dismissed. */
  showWelcome: boolean;
}

export const useNavigation = create<Navigation>(() => ({
  crawl: null,
  screen: 'library',
  params: {},
  query: '',
  searchOptions: NO_SEARCH_OPTIONS,
  inspected: [],
  showWelcome: false,
}));

export function showScreen(screen: Navigation['screen'], params: ScreenParams = {}): void {
  useNavigation.setState(({ crawl }) => ({ screen: crawl ? screen : 'library', params, inspected: [] }));
}

export function showCrawl(crawl: string, screen: ScreenName = 'monitor'): void {
  useNavigation.setState({ crawl, screen, params: {}, searchOptions: NO_SEARCH_OPTIONS, inspected: [] });
}

export function setQuery(query: string): void {
  useNavigation.setState({ query });
}

export function setSearchOptions(change: Partial<SearchOptions>): void {
  useNavigation.setState(({ searchOptions }) => ({ searchOptions: { ...searchOptions, ...change } }));
}

/** With no URL, the inspector opens and asks for one. */
export function inspect(crawl: string, url = ''): void {
  useNavigation.setState(({ inspected }) => ({
    inspected: [...inspected.filter((step) => step.url && step.url !== url), { crawl, url }],
  }));
}

export function inspectPrevious(): void {
  useNavigation.setState(({ inspected }) => ({ inspected: inspected.slice(0, -1) }));
}

export function closeInspector(): void {
  useNavigation.setState({ inspected: [] });
}
