import { create } from 'zustand';
import type { ScreenName } from '../../shared/bridge.ts';
import type { UrlState } from '../../shared/urls.ts';

/** What a screen shows first. */
export interface Focus {
  host?: string;
  pattern?: string;
  state?: UrlState;
  trap?: string;
}

interface Navigation {
  crawl: string | null;
  screen: ScreenName | 'library';
  focus: Focus;
  /** Shared by the header's field and the Search screen. */
  query: string;
  /** The inspector's trail, latest last. Empty while it is closed. */
  inspected: { crawl: string; url: string }[];
  /** On the first launch, until it is dismissed. */
  welcoming: boolean;
}

export const useNavigation = create<Navigation>(() => ({
  crawl: null,
  screen: 'library',
  focus: {},
  query: '',
  inspected: [],
  welcoming: false,
}));

export function showScreen(screen: Navigation['screen'], focus: Focus = {}): void {
  useNavigation.setState(({ crawl }) => ({ screen: crawl ? screen : 'library', focus, inspected: [] }));
}

export function showCrawl(crawl: string, screen: ScreenName = 'monitor'): void {
  useNavigation.setState({ crawl, screen, focus: {}, inspected: [] });
}

export function setQuery(query: string): void {
  useNavigation.setState({ query });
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
