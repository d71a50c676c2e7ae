// Finds what an edit changed in the rules, roots and settings, and takes just that back.
import { isDeepStrictEqual } from 'node:util';
import type { ConfigChange, RuleListName } from '../../../shared/actions.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';

const OWN_LISTS = ['blacklist', 'allowed', 'held'] as const;

type Entry = SavedRule | string;
type EntryChange<Of> = { index: number; before: Of | null; after: Of | null };

const keyOf = (entry: Entry): string => (typeof entry === 'string' ? entry : entry.rule);
const addedAt = (entry: Entry): number | undefined => (typeof entry === 'string' ? undefined : entry.addedAt);

function diffList<Of extends Entry>(before: Of[], after: Of[]): EntryChange<Of>[] {
  if (before === after) return [];
  const added = new Map(after.map((entry) => [keyOf(entry), entry]));
  const changes: EntryChange<Of>[] = [];
  for (const [index, entry] of before.entries()) {
    const now = added.get(keyOf(entry)) ?? null;
    added.delete(keyOf(entry));
    if (!isDeepStrictEqual(entry, now)) changes.push({ index, before: entry, after: now });
  }
  return [...changes, ...[...added.values()].map((entry) => ({ index: before.length, before: null, after: entry }))];
}

/** An entry that a later action has replaced is that action's, and stays. A new note does not make it another entry. */
function revertList<Of extends Entry>(present: Of[], changes: EntryChange<Of>[]): Of[] {
  const entries = new Map(present.map((entry) => [keyOf(entry), entry]));
  for (const { before, after } of changes) {
    const now = after === null ? undefined : entries.get(keyOf(after));
    if (after === null || now === undefined) continue;
    if (before === null && addedAt(now) === addedAt(after)) entries.delete(keyOf(now));
    else if (before !== null && isDeepStrictEqual(now, after)) entries.set(keyOf(now), before);
  }
  const list = [...entries.values()];
  for (const { index, before, after } of changes)
    if (before !== null && after === null && !entries.has(keyOf(before))) list.splice(index, 0, before);
  return list;
}

export function diffRules(what: RuleListName, before: SavedRule[], after: SavedRule[]): ConfigChange[] {
  return diffList(before, after).map((change) => ({ what, ...change }));
}

export function revertRules(what: RuleListName, present: SavedRule[], changes: ConfigChange[]): SavedRule[] {
  return revertList(
    present,
    changes.flatMap((change) => (change.what === what ? change : [])),
  );
}

export function diffConfig(before: CrawlConfig, after: CrawlConfig): ConfigChange[] {
  const settings = (Object.keys(after.settings) as (keyof CrawlSettings)[])
    .map((name) => ({ what: 'settings', name, before: before.settings[name], after: after.settings[name] }) as const)
    .filter((change) => !isDeepStrictEqual(change.before, change.after));
  return [
    ...OWN_LISTS.flatMap((list) => diffRules(list, before[list], after[list])),
    ...diffList(before.roots, after.roots).map((change) => ({ what: 'roots', ...change }) as const),
    ...settings,
  ];
}

const isTextList = (value: unknown): value is string[] => Array.isArray(value);

/** A list, such as the hosts whose robots.txt is ignored, is taken back entry by entry. */
function revertSetting(now: unknown, before: unknown, after: unknown): unknown {
  if (isDeepStrictEqual(now, after)) return before;
  return isTextList(now) && isTextList(before) && isTextList(after) ? revertList(now, diffList(before, after)) : now;
}

export function revertConfig(config: CrawlConfig, changes: ConfigChange[]): CrawlConfig {
  const reverted = { ...config };
  for (const list of OWN_LISTS) reverted[list] = revertRules(list, config[list], changes);
  reverted.roots = revertList(
    config.roots,
    changes.flatMap((change) => (change.what === 'roots' ? change : [])),
  );
  for (const change of changes) {
    if (change.what !== 'settings') continue;
    const now = config.settings[change.name as keyof CrawlSettings];
    reverted.settings = { ...reverted.settings, [change.name]: revertSetting(now, change.before, change.after) };
  }
  return reverted;
}
