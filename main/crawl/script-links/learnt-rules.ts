import { LRUCache } from 'lru-cache';
import type { Batch } from '../../model/batch.ts';
import { linkRulesNote } from '../../model/link-rules.ts';
import type { Call } from '../../page/page.ts';
import type { Clock } from '../../util/clock.ts';
import type { CrawlViews } from '../storage.ts';
import { HostRules } from './host-rules.ts';
import type { Sample } from './learn.ts';

const MAX_LOADED_HOSTS = 200;
/** The stored rules may change meanwhile: another worker has had the host, or the operator has removed one. */
const RELOAD_AFTER_MS = 5000;

interface Loaded {
  rules: HostRules;
  at: number;
  ready: Promise<void>;
}

/** Loads each host's rules when they are needed, and saves what is learnt. One engine has a host at a time. */
export class LearntRules {
  private readonly hosts = new LRUCache<string, Loaded>({ max: MAX_LOADED_HOSTS });

  constructor(
    private readonly views: Pick<CrawlViews, 'linkRules'>,
    private readonly write: (batch: Batch) => Promise<void>,
    private readonly clock: Clock,
  ) {}

  async of(host: string): Promise<HostRules> {
    let loaded = this.hosts.get(host);
    if (!loaded || this.clock.now() - loaded.at > RELOAD_AFTER_MS) {
      const rules = loaded?.rules ?? new HostRules(this.clock);
      const ready = (loaded?.ready ?? Promise.resolve()).then(async () => rules.load(await this.views.linkRules(host)));
      this.hosts.set(host, (loaded = { rules, at: this.clock.now(), ready }));
    }
    await loaded.ready;
    return loaded.rules;
  }

  async learn(host: string, samples: Sample[], failed: Call[]): Promise<HostRules> {
    const rules = await this.of(host);
    if (!rules.learn(samples, failed)) return rules;
    const saved = this.write({ notes: { [linkRulesNote(host)]: rules.learnt } });
    const loaded = this.hosts.get(host);
    if (loaded) loaded.ready = saved;
    await saved;
    return rules;
  }
}
