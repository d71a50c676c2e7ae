import { create } from 'zustand';
import type { ScreenName } from '../../shared/bridge.ts';
import type { UrlState } from '../../shared/urls.ts';

/** The filter or selection that a screen opens with. */
export interface ScreenParams {
  host?: string;
  pattern?: string;
  state?: UrlState;
  trap?: string;
}

interface Navigation {
  crawl: string | null;
  screen: ScreenName | 'library';
  params: ScreenParams;
  /** Shared by the header's field and the Search screen. */
  query: string;
  /** The inspector's history, latest last. Empty while it is closed. */
  inspected: { crawl: string; url: string }[];
  /** True on the first launch, until the welcome banner is dismissed. */
  showWelcome: boolean;
}

export const useNavigation = create<Navigation>(() => ({
  crawl: null,
  screen: 'library',
  params: {},
  query: '',
  inspected: [],
  showWelcome: false,
}));

export function showScreen(screen: Navigation['screen'], params: ScreenParams = {}): void {
  useNavigation.setState(({ crawl }) => ({ screen: crawl ? screen : 'library', params, inspected: [] }));
}

export function showCrawl(crawl: string, screen: ScreenName = 'monitor'): void {
  useNavigation.setState({ crawl, screen, params: {}, inspected: [] });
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
