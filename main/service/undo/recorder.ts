import type { Action, ActionName, ConfigChange } from '../../../shared/actions.ts';
import type { RuleReach, SavedRule } from '../../../shared/rules.ts';
import type { Access } from '../../../shared/settings.ts';
import type { UrlUpdate } from '../../model/batch.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import type { UrlSnapshot } from '../../model/snapshots.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { CrawlWriter, UrlListener } from '../writing/crawl-writer.ts';
import { diffConfig, diffRules } from './config-changes.ts';
import { EarlierValuesBuilder, needsRecord, overwrittenBy, type Field } from './earlier-values.ts';
import { addAction, updateAction, type ActionRecord } from './history.ts';
import { changeSharedBlacklist } from './shared-blacklist.ts';

/** Makes the changes of one action, and records each as it is made, so that `undo` can reverse just those. */
export class ActionRecorder {
  private readonly changes: ConfigChange[] = [];
  private readonly earlier = new EarlierValuesBuilder();
  private urls = 0;
  private id: number | undefined;

  static async begin(
    context: ServiceContext,
    writer: CrawlWriter,
    name: ActionName,
    subject = '',
  ): Promise<ActionRecorder> {
    const { elapsedMs } = await writer.store.views.notes();
    const { admission } = writer.policy.digests;
    return new ActionRecorder(context, writer, { name, subject, at: Date.now(), elapsedMs, admission });
  }

  private constructor(
    private readonly context: ServiceContext,
    readonly writer: CrawlWriter,
    private readonly start: Pick<ActionRecord, 'name' | 'subject' | 'at' | 'elapsedMs' | 'admission'>,
  ) {}

  /** `CrawlWriter.edit`, recorded. */
  async edit(change: (config: CrawlConfig) => Partial<CrawlConfig>, access?: Access): Promise<void> {
    await this.writer.edit((before) => {
      const after = { ...before, ...change(before) };
      for (const made of diffConfig(before, after)) this.changes.push(made);
      return after;
    }, access);
  }

  /** When this returns, the change is in force in this crawl or, with the reach `all`, in every running crawl. */
  async editBlacklist(reach: RuleReach, change: (rules: SavedRule[]) => SavedRule[]): Promise<void> {
    if (reach === 'crawl') return this.edit(({ blacklist }) => ({ blacklist: change(blacklist) }));
    let made: ConfigChange[] = [];
    // It is called for the library's list, and again for each cluster's copy of it.
    await changeSharedBlacklist(this.context, this.writer, (before) => {
      const after = change(before);
      if (made.length === 0) made = diffRules('sharedBlacklist', before, after);
      return after;
    });
    for (const one of made) this.changes.push(one);
  }

  /** Records these fields of the URLs as they are now. */
  async remember(ids: number[], fields: readonly Field[]): Promise<UrlSnapshot[]> {
    const urls = ids.length > 0 ? await this.writer.store.frontier.snapshots(ids) : [];
    for (const url of urls) this.earlier.add(url.id, url, fields);
    return urls;
  }

  /** For `CrawlWriter.updateUrls`: records what the updates are about to overwrite. */
  readonly beforeWrite = async (updates: UrlUpdate[]): Promise<UrlUpdate[]> => {
    this.urls += updates.length;
    const recorded = new Map(updates.filter(needsRecord).map((update) => [update.id, update]));
    for (const url of recorded.size > 0 ? await this.writer.store.frontier.snapshots([...recorded.keys()]) : [])
      for (const fields of overwrittenBy(recorded.get(url.id) ?? { id: url.id }, url))
        this.earlier.add(url.id, url, fields);
    return updates;
  };

  /** For URLs that the action changes by other means than `beforeWrite`. */
  countUrls(urls: number): void {
    this.urls += urls;
  }

  /** `CrawlWriter.reconcile`, recorded. Call `save` first, so that the action can be undone if this is cut short. */
  async reconcile(onUrl?: UrlListener): Promise<void> {
    const listener: UrlListener = (url, update) => {
      // It passes from one rule to another, and would stay with that one.
      if (url.blockedBy !== null && update?.blockedBy) this.earlier.add(url.id, url, ['blockedBy']);
      onUrl?.(url, update);
    };
    // Both are row jobs from the start, which keeps the store open after a command that did not wait for them.
    const reconciled = this.writer.reconcile(listener, { beforeWrite: this.beforeWrite });
    await Promise.all([reconciled, this.writer.runRowJob(() => this.save())]);
  }

  /** Saves the action, and waits for the rows to follow it. */
  async finish(onUrl?: UrlListener): Promise<Action> {
    await this.save();
    await this.reconcile(onUrl);
    return this.action;
  }

  /** Stores the action as it is so far, and returns it. */
  async save(): Promise<Action> {
    const { changes, urls, writer } = this;
    const record = { ...this.start, changes, urls, earlier: this.earlier.all };
    if (this.id === undefined) this.id = await addAction(writer, record);
    else await updateAction(writer, { ...record, id: this.id });
    return this.action;
  }

  /** To be read once it has been saved. */
  get action(): Action {
    const { id = 0, start, changes, urls } = this;
    return { id, name: start.name, subject: start.subject, at: start.at, changes, urls };
  }
}
