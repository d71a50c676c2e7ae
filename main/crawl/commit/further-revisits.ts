import { isGone, type KnownUrl, type Notes } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Policy } from '../admission/policy.ts';
import { quickStep, type QuickStep } from '../quick/follow.ts';
import { urlsNotFetchedSince } from '../revisits.ts';
import type { CrawlStore } from '../storage.ts';
import type { Outcome } from './outcome.ts';

/** Queues the known URLs that a recrawl did not start with, but that its pages give cause to ask for. */
export class FurtherRevisits {
  constructor(
    private readonly recrawl: NonNullable<Notes['recrawl']>,
    private readonly store: Pick<CrawlStore, 'lookups' | 'frontier'>,
    private readonly wake: (hosts: Iterable<string>) => void,
  ) {}

  /** Returns the outcomes as they are to be committed. Only a quick recrawl changes their links. */
  async follow(outcomes: Outcome[], { scope, settings }: Policy): Promise<Outcome[]> {
    const { quick, lastUrlId } = this.recrawl;
    if (!quick) return outcomes;
    const { lookups } = this.store;
    const isInScope = (key: string): boolean => scope.covers(key, settings.scope);
    const steps: (QuickStep & { outcome: Outcome })[] = [];
    for (const outcome of outcomes)
      steps.push({ outcome, ...(await quickStep(outcome, { lookups, lastUrlId, isInScope })) });
    const revisits = steps.flatMap((step) => step.revisits);
    const known = await lookups.known(revisits.map(({ key }) => key));
    const byTime = new Map<number, [string, KnownUrl][]>();
    for (const { key, modifiedAt = Infinity } of revisits) {
      const url = known.get(key);
      if (!url || url.id > lastUrlId) continue;
      const group = byTime.get(modifiedAt) ?? [];
      group.push([key, url]);
      byTime.set(modifiedAt, group);
    }
    for (const [modifiedAt, urls] of byTime) await this.queue(urls, modifiedAt);
    return steps.map(({ outcome, parsed }) => ({ ...outcome, parsed }));
  }

  /** A gone page that is linked again may be back. */
  async askForGone(linked: ReadonlyMap<string, KnownUrl>): Promise<void> {
    await this.queue([...linked].filter(([, url]) => isGone(url)));
  }

  private async queue(urls: [string, KnownUrl][], modifiedAt = Infinity): Promise<void> {
    if (urls.length === 0) return;
    const ids = urls.map(([, { id }]) => id);
    const selection = urlsNotFetchedSince(ids, Math.min(modifiedAt, this.recrawl.startedAt));
    if ((await this.store.frontier.addRevisits(selection)) > 0)
      this.wake(new Set(urls.map(([key]) => hostnameOf(key))));
  }
}
