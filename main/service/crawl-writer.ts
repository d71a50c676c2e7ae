import { isDeepStrictEqual } from 'node:util';
import type { Facts } from '../../shared/codes/phrases.ts';
import type { Access } from '../../shared/settings.ts';
import type { Happening } from '../../shared/text/log.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import { ADMISSION_STATES, reconcileAdmission, reconcileBlock, scanUrls } from '../crawl/admission/reconcile.ts';
import { seedRoots } from '../crawl/admission/roots.ts';
import { storedRobotsCheck } from '../crawl/robots/stored-robots.ts';
import type { Batch, UrlUpdate } from '../model/batch.ts';
import type { CrawlConfig } from '../model/crawl-config.ts';
import type { MaybePromise } from '../model/maybe-promise.ts';
import type { OwnState, ScannedUrl } from '../model/records.ts';
import type { CrawlHome } from '../store/crawl-home.ts';
import type { Store } from '../store/store.ts';
import type { ActiveRun } from './crawl-run.ts';
import type { Environment } from './environment.ts';
import { loadPolicy, policyStamp } from './saved-policy.ts';

/** Sees each URL that a reconciliation looks at, with the change made to it. */
export type Witness = (url: ScannedUrl, update: UrlUpdate | undefined) => void;

/** A crawl that this process has the right to write, whether it is running or not. */
export class CrawlWriter {
  run: ActiveRun | null = null;
  private sweeps: Promise<unknown> = Promise.resolve();
  private edits: Promise<unknown> = Promise.resolve();
  private detectorsChanged = false;
  private sweepsPending = 0;

  static async open(home: CrawlHome, environment: Environment, create: boolean): Promise<CrawlWriter> {
    const access = await home.readAccess();
    const store = await home.openStore({ create });
    try {
      const stamp = await policyStamp(home, environment.library);
      const writer = new CrawlWriter(
        home,
        store,
        environment,
        await loadPolicy(home, environment.library, store.views),
        access,
        stamp,
      );
      const urls = await store.frontier.recover();
      if (urls > 0) await store.commit({ log: [{ kind: 'crawl', code: 'recovered', facts: { urls } }] });
      return writer;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(
    readonly home: CrawlHome,
    public store: Store,
    private readonly environment: Environment,
    public policy: Policy,
    public access: Access,
    private stamp: string,
  ) {}

  get id(): string {
    return this.home.id;
  }

  get sweeping(): boolean {
    return this.sweepsPending > 0;
  }

  /** Someone else has changed the settings or rules. */
  async isOutdated(): Promise<boolean> {
    return this.stamp !== (await policyStamp(this.home, this.environment.library));
  }

  /** Saves a change to the settings or rules, which is in force when this returns. The rows follow in `reconcile`. */
  async edit(change: (config: CrawlConfig) => Partial<CrawlConfig>): Promise<void> {
    const save = async (): Promise<void> => {
      if (await this.isOutdated()) await this.adopt();
      const config = { ...this.policy.config, ...change(this.policy.config) };
      if (!isDeepStrictEqual(config, this.policy.config)) await this.home.writeConfig(config);
      await this.adopt();
    };
    await this.afterEdits(() => this.home.exclusively('settings', save));
    await this.home.inForce();
  }

  /** Takes up what others have changed. */
  reload(): Promise<void> {
    return this.afterEdits(() => this.adopt());
  }

  /** Brings the rows in line with the rules and settings, if they are not. */
  reconcile(witness?: Witness, { force = false } = {}): Promise<void> {
    return this.inTurn(async () => {
      const { policy, detectorsChanged } = this;
      const { blacklistApplied, policyApplied } = await this.store.views.notes();
      const blocks = force || blacklistApplied !== policy.digests.blacklist;
      const admission = force || policyApplied !== policy.digests.admission;
      if (!blocks && !admission) return;
      // Cleared first: a sweep that is cut short matches neither the old rules nor the new.
      await this.write({
        notes: { ...(blocks && { blacklistApplied: null }), ...(admission && { policyApplied: null }) },
      });
      if (admission) await this.write(await seedRoots(policy, this.store.lookups));
      const robots = storedRobotsCheck(this.store.views, policy);
      await this.sweep(blocks ? null : ADMISSION_STATES, async (url) => {
        const block = blocks ? reconcileBlock(policy, url) : undefined;
        const admit =
          admission && ADMISSION_STATES.includes(url.state)
            ? await reconcileAdmission(policy, robots, url, detectorsChanged)
            : undefined;
        const update = admit ? { ...block, ...admit } : block;
        witness?.(url, update);
        return update;
      });
      if (this.policy === policy) this.detectorsChanged = false;
      await this.write({
        notes: { blacklistApplied: policy.digests.blacklist, policyApplied: policy.digests.admission },
      });
    });
  }

  /** Runs long work on the rows after earlier such work, and keeps a running crawl from ending meanwhile. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.sweeps.then(async () => {
      const result = await this.home.exclusively('rows', work);
      await this.store.flush();
      this.environment.emit({ type: 'changed', crawl: this.id });
      return result;
    });
    this.sweepsPending++;
    const counted = done.finally(() => this.sweepsPending--);
    this.sweeps = counted.catch(() => undefined);
    this.run?.engine.track(this.sweeps);
    return counted;
  }

  /** Applies a decision to every URL in these states, a small batch at a time. */
  async sweep(
    states: readonly OwnState[] | null,
    decide: (url: ScannedUrl) => MaybePromise<UrlUpdate | undefined>,
  ): Promise<void> {
    for await (const urls of scanUrls(this.store.views, states)) {
      const updates: UrlUpdate[] = [];
      for (const url of urls) {
        const update = await decide(url);
        if (update) updates.push(update.verdict ? { ...update, was: url.state } : update);
      }
      if (updates.length > 0) await this.write({ updates });
    }
  }

  async write(batch: Batch): Promise<void> {
    const hosts = await this.store.commit(batch);
    this.run?.engine.wake(hosts);
  }

  async logAction(code: Happening, facts: Facts = {}): Promise<void> {
    await this.write({ log: [{ kind: 'operator', code, facts }] });
  }

  /** Takes a newly opened store in place of one whose write has failed. */
  async replaceStore(store: Store): Promise<void> {
    await this.idle();
    const broken = this.store;
    this.store = store;
    await broken.close().catch(() => undefined);
  }

  /** Resolves once no work on the rows is left. */
  async idle(): Promise<void> {
    for (let awaited; awaited !== this.sweeps; await awaited) awaited = this.sweeps;
  }

  private afterEdits(work: () => Promise<void>): Promise<void> {
    const done = this.edits.then(work);
    this.edits = done.catch(() => undefined);
    return done;
  }

  private async adopt(): Promise<void> {
    const before = this.policy;
    this.stamp = await policyStamp(this.home, this.environment.library);
    this.policy = await loadPolicy(this.home, this.environment.library, this.store.views, before);
    this.access = await this.home.readAccess();
    this.detectorsChanged ||= !isDeepStrictEqual(before.settings.traps, this.policy.settings.traps);
    this.run?.engine.configure(this.policy, this.access);
  }
}
