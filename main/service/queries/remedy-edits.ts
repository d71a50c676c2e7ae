// What each remedy changes in the rules. The preview and the remedy itself both read this, so they cannot disagree.
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Remedy, RemedyKind } from '../../../shared/remedies.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import { checkRoots } from '../input/checks.ts';
import { withRule } from '../input/steering-rules.ts';
import type { CrawlView } from './readers.ts';
import { remediesFor } from './remedy-offers.ts';
import { explainUrl, findUrl, type Found } from './why.ts';

/** Nothing that is asked for one page overrules these. */
const BINDING_REASONS = new Set<string | null>(['blacklisted', 'robots-disallowed', 'private-address']);

/** Throws unless the remedy applies. Any page can be fetched that no blacklist rule or robots.txt forbids. */
export async function findRemedy(crawl: CrawlView, url: string, kind: RemedyKind): Promise<Found & { remedy: Remedy }> {
  const found = await findUrl(crawl, url);
  const why = await explainUrl(crawl, found);
  const offered = (await remediesFor(crawl, found.address, why)).find((remedy) => remedy.kind === kind);
  if (offered) return { ...found, remedy: offered };
  if (kind !== 'fetch-page') throw new CrawldeckError('no-such-remedy', { url: why.url, text: kind });
  if (!BINDING_REASONS.has(why.reason)) return { ...found, remedy: { kind, subjects: [why.url] } };
  throw new CrawldeckError('cannot-fetch', { ...why.evidence, url: why.url, reason: why.reason });
}

const without = (rules: SavedRule[], { subjects }: Remedy): SavedRule[] =>
  rules.filter(({ rule }) => !subjects.includes(rule));

export function sharedBlacklistWith(remedy: Remedy, rules: SavedRule[]): SavedRule[] {
  return remedy.kind === 'unblock' ? without(rules, remedy) : rules;
}

export function configWith(remedy: Remedy, config: CrawlConfig): CrawlConfig {
  const { kind, subjects } = remedy;
  const { settings } = config;
  switch (kind) {
    case 'fetch-page':
    case 'retry':
      return config;
    case 'unblock':
      return { ...config, blacklist: without(config.blacklist, remedy) };
    case 'release':
      return { ...config, held: without(config.held, remedy) };
    case 'allow-trap':
      return { ...config, ...withRule(config, 'allowed', subjects[0] ?? '') };
    case 'ignore-robots':
      return {
        ...config,
        settings: { ...settings, ignoreRobots: [...new Set([...settings.ignoreRobots, ...subjects])] },
      };
    case 'add-root':
      return { ...config, roots: checkRoots([...config.roots, ...subjects]) };
  }
}
