import { followPartRules } from './change-history.ts';
import { TrapSettings } from '../../../shared/trap-settings.ts';
import { discoverFolded } from '../../crawl/admission/folding.ts';
import { decryptSignIns, encryptSignIns } from '../../crawl/sign-in/encryption.ts';
import { EditRollback } from './edit-rollback.ts';
import { isDeepStrictEqual } from 'node:util';
import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Access } from '../../../shared/settings.ts';
import type { LogCode } from '../../../shared/text/log.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { ADMISSION_STATES, reconcileAdmission, reconcileBlock, scanUrls } from '../../crawl/admission/reconcile.ts';
import { seedRoots } from '../../crawl/admission/seeds.ts';
import { storedRobotsCheck } from '../../crawl/robots/stored-robots.ts';
import type { Batch, UrlUpdate } from '../../model/batch.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import type { MaybePromise } from '../../model/maybe-promise.ts';
import type { OwnState, ScannedUrl } from '../../model/records.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { Store } from '../../store/interfaces/store.ts';
import { loadPolicy, policyStamp } from '../input/saved-policy.ts';
import { needsRecount } from '../status/recount.ts';
import type { ActiveRun } from './active-run.ts';
import type { Environment } from './environment.ts';

/** Called for each URL that `reconcile` looks at, with the change that it makes, if any. */
export type UrlListener = (url: ScannedUrl, update: UrlUpdate | undefined) => void;

/** Sees a batch of updates while the rows are still as they were, and returns those to write. */
type BeforeWrite = (updates: UrlUpdate[]) => Promise<UrlUpdate[]>;

/**
 * A crawl that this process has the right to write, whether it is running or not.
 * A new rule is in force as soon as it is saved (`edit`). Updating the stored URLs (`reconcile`) may take long,
 * so it follows as a row job: one at a time, in small batches.
 */
export class CrawlWriter {
  run: ActiveRun | null = null;
  readonly rollback = new EditRollback();
  private rowJobs: Promise<unknown> = Promise.resolve();
  private edits: Promise<unknown> = Promise.resolve();
  /** Stands in for the note `trapsApplied` until a crawl has one. */
  private readonly trapsAtOpening: string;
  private pendingRowJobs = 0;
  private rowsChanged = false;
  /** The files could not be read at the last try, so `policy` is older than they are. */
  private loadFailed = false;

  static async open(location: CrawlLocation, environment: Environment): Promise<CrawlWriter> {
    const access = await decryptSignIns(await location.readAccess(), environment.keyRing);
    const store = await location.openStore();
    try {
      const stamp = await policyStamp(location, environment.library);
      const policy = await loadPolicy(location, environment.library, store.views, undefined, access);
      const writer = new CrawlWriter(location, store, environment, policy, access, stamp);
      const urls = await store.frontier.recover();
      if (urls > 0) await store.commit({ log: [{ kind: 'crawl', code: 'recovered', facts: { urls } }] });
      return writer;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(
    readonly location: CrawlLocation,
    public store: Store,
    private readonly environment: Environment,
    public policy: Policy,
    public access: Access,
    private stamp: string,
  ) {
    this.trapsAtOpening = JSON.stringify(policy.settings.traps);
  }

  get id(): string {
    return this.location.id;
  }

  get hasRowJobs(): boolean {
    return this.pendingRowJobs > 0;
  }

  /** Whether another process, or a person with an editor, has changed the settings or rules. */
  async isOutdated(): Promise<boolean> {
    return this.stamp !== (await policyStamp(this.location, this.environment.library));
  }

  /** Saves a change to the settings or rules, which is in force when this returns. The rows follow in `reconcile`. */
  async edit(change: (config: CrawlConfig) => Partial<CrawlConfig>, access?: Access): Promise<void> {
    const save = async (): Promise<void> => {
      if (this.loadFailed || (await this.isOutdated())) await this.load();
      const config = { ...this.policy.config, ...change(this.policy.config) };
      const newConfig = !isDeepStrictEqual(config, this.policy.config);
      const newAccess = access !== undefined && !isDeepStrictEqual(access, this.access);
      // A running crawl must go on committing its pages, however long the rows take.
      if (newConfig || newAccess)
        await this.rollback.around(this.location, this.store, !this.run, async () => {
          if (newAccess) await this.location.writeAccess(await encryptSignIns(access, this.environment.keyRing));
          if (newConfig) await this.location.writeConfig(config);
        });
      await this.load();
    };
    await this.exclusively(save);
    await this.location.waitForWorkers();
  }

  /** For a store whose write has failed: takes back the edits that it has committed nothing of. */
  takeBackEdits(): Promise<void> {
    return this.afterEdits(async () => {
      if (this.rollback.restore()) await this.load();
    });
  }

  /** Runs short work while no other edit is made, in this process or any other. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.afterEdits(() => this.location.exclusively('settings', work));
  }

  /** Loads what others have changed, and puts it in force. */
  reload(): Promise<void> {
    return this.afterEdits(() => this.load());
  }

  /** Applies the present rules and settings to the stored URLs, unless that has been done. */
  reconcile(
    onUrl?: UrlListener,
    { force, beforeWrite }: { force?: boolean; beforeWrite?: BeforeWrite } = {},
  ): Promise<void> {
    return this.runRowJob(async () => {
      const { policy } = this;
      await followPartRules(this.store, policy, this.environment.reader);
      const { blacklistApplied, policyApplied, trapsApplied } = await this.store.views.notes();
      const traps = JSON.stringify(policy.settings.traps);
      const detectorsChanged = !isDeepStrictEqual(
        TrapSettings.safeParse(JSON.parse(trapsApplied ?? this.trapsAtOpening)).data,
        policy.settings.traps,
      );
      const newBlacklist = blacklistApplied !== policy.digests.blacklist;
      const blocks = force || newBlacklist;
      const admission = force || policyApplied !== policy.digests.admission;
      if (!blocks && !admission) return;
      // Cleared first: if this is cut short, the rows match neither the old rules nor the new.
      await this.write({
        notes: { ...(newBlacklist && { blacklistApplied: null }), ...(admission && { policyApplied: null }) },
      });
      // A run reports its counts by itself. Without one, the window would not ask for them before the last row.
      if (!this.run && (await needsRecount(this.store.views, policy)))
        this.environment.emit({ type: 'changed', crawl: this.id });
      if (admission) await this.write(await seedRoots(policy, this.store.lookups));
      const robots = storedRobotsCheck(this.store.views, policy);
      const decide = async (url: ScannedUrl): Promise<UrlUpdate | undefined> => {
        const block = blocks ? reconcileBlock(policy, url) : undefined;
        const admit = admission ? await reconcileAdmission(policy, robots, url, detectorsChanged) : undefined;
        const update = admit ? { ...block, ...admit } : block;
        onUrl?.(url, update);
        return update;
      };
      await this.updateUrls(blocks ? null : ADMISSION_STATES, decide, beforeWrite);
      if (!policy.ignored.isEmpty)
        for await (const urls of scanUrls(this.store.views, ['skipped']))
          await this.write(await discoverFolded(policy, this.store.lookups, urls));
      await this.write({
        notes: {
          blacklistApplied: policy.digests.blacklist,
          policyApplied: policy.digests.admission,
          trapsApplied: traps,
        },
      });
    });
  }

  /** Runs long work on the rows after earlier such work, and keeps a running crawl from ending meanwhile. */
  runRowJob<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.rowJobs.then(async () => {
      const result = await this.location.exclusively('rows', work);
      this.rowsChanged = true;
      // A command may have several jobs. They are committed together at its end, so that all can be taken back.
      if (this.run || !this.rollback.isPending) await this.flush();
      return result;
    });
    this.pendingRowJobs++;
    const counted = done.finally(() => this.pendingRowJobs--);
    this.rowJobs = counted.catch(() => undefined);
    this.run?.engine.track(this.rowJobs);
    return counted;
  }

  /** Applies `decide` to every URL in these states, a small batch at a time. To be called within a row job. */
  async updateUrls(
    states: readonly OwnState[] | null,
    decide: (url: ScannedUrl) => MaybePromise<UrlUpdate | undefined>,
    beforeWrite?: BeforeWrite,
  ): Promise<void> {
    for await (const urls of scanUrls(this.store.views, states)) {
      const updates: UrlUpdate[] = [];
      for (const url of urls) {
        const update = await decide(url);
        if (update) updates.push(update.verdict ? { ...update, expectedState: url.state } : update);
      }
      if (updates.length > 0) await this.write({ updates: beforeWrite ? await beforeWrite(updates) : updates });
    }
  }

  async write(batch: Batch): Promise<void> {
    const hosts = await this.store.commit(batch);
    this.run?.engine.wake(hosts);
  }

  /** Commits all writes, and tells the front ends if row jobs were among them. */
  async flush(): Promise<void> {
    await this.store.flush();
    if (this.rowsChanged) this.environment.emit({ type: 'changed', crawl: this.id });
    this.rowsChanged = false;
  }

  async logAction(code: LogCode, facts: Facts = {}): Promise<void> {
    await this.write({ log: [{ kind: 'operator', code, facts }] });
  }

  /** Takes a newly opened store in place of one whose write has failed. */
  async replaceStore(store: Store): Promise<void> {
    await this.rowJobsDone();
    const broken = this.store;
    this.store = store;
    await broken.close().catch(() => undefined);
  }

  /** Also waits for jobs that are added meanwhile. */
  async rowJobsDone(): Promise<void> {
    for (let awaited; awaited !== this.rowJobs; await awaited) awaited = this.rowJobs;
  }

  private afterEdits<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.edits.then(work);
    this.edits = done.catch(() => undefined);
    return done;
  }

  private async load(): Promise<void> {
    const before = this.policy;
    this.stamp = await policyStamp(this.location, this.environment.library);
    this.loadFailed = true;
    const access = await decryptSignIns(await this.location.readAccess(), this.environment.keyRing);
    this.policy = await loadPolicy(this.location, this.environment.library, this.store.views, before, access);
    this.access = access;
    this.loadFailed = false;
    this.run?.engine.configure(this.policy, this.access);
  }
}
