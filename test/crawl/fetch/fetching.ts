import { onTestFinished } from 'vitest';
import type { z } from 'zod';
import { createFetcher } from '../../../main/crawl/fetch/fetcher.ts';
import type { FetchRequest, FetchResult } from '../../../main/crawl/fetch/types.ts';
import { Access, CrawlSettings } from '../../../shared/settings.ts';

export interface Options {
  settings?: z.input<typeof CrawlSettings>;
  access?: z.input<typeof Access>;
  named?: string[];
  /** The only names that resolve. */
  dns?: Record<string, string[]>;
}

export function setupOf({ settings = {}, access = {}, named = ['127.0.0.1'] }: Options) {
  return { settings: CrawlSettings.parse(settings), access: Access.parse(access), namedHosts: new Set(named) };
}

export function openFetcher(options: Options = {}) {
  const lookups: string[] = [];
  const fetcher = createFetcher(setupOf(options), async (hostname) => {
    lookups.push(hostname);
    return options.dns?.[hostname] ?? Promise.reject(new Error('no such name'));
  });
  onTestFinished(() => fetcher.close());
  const get = (url: string, request: Partial<FetchRequest> = {}) =>
    fetcher.fetch({ url, purpose: 'page', signal: new AbortController().signal, ...request });
  return { fetcher, get, lookups };
}

export function responseOf(result: FetchResult) {
  if (result.kind !== 'response') throw new Error(`No response: ${JSON.stringify(result)}`);
  return result;
}

export function textOf(result: FetchResult) {
  return responseOf(result).body?.toString();
}
