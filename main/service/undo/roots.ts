import { CrawldeckError } from '../../../shared/problem.ts';
import { VERDICT_FIELDS } from '../../model/snapshots.ts';
import { parseTypedRoot, parseTypedUrl } from '../../url/typed-url.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import type { ActionRecorder } from './recorder.ts';

const keysOf = (roots: string[]): string[] => roots.map((root) => parseTypedUrl(root).key);

/** Throws if one of `removed` is not among the roots. One that is typed without its scheme matches either. */
export function withoutRoots(roots: string[], removed: string[]): string[] {
  if (removed.length === 0) return roots;
  const byKey = new Map(roots.map((root) => [parseTypedRoot(root).key, root]));
  const leaving = new Set(
    removed.map((text) => {
      const spellings = text.includes('://') ? [text] : [text, `http://${text.trim()}`, `https://${text.trim()}`];
      const key = spellings.map((spelling) => parseTypedRoot(spelling).key).find((spelling) => byKey.has(spelling));
      if (key === undefined) throw new CrawldeckError('no-such-root', { url: parseTypedRoot(text).href });
      return byKey.get(key);
    }),
  );
  return roots.filter((root) => !leaving.has(root));
}

/** A root that the crawl had met as a link loses its depth, its referrer and its verdict. */
export async function rememberNewRoots(recorder: ActionRecorder, added: string[]): Promise<void> {
  const known = [...(await recorder.writer.store.lookups.known(keysOf(added))).values()];
  const waiting = known.filter(({ state }) => state === 'skipped' || state === 'held');
  await recorder.remember(
    known.map(({ id }) => id),
    ['role', 'depth', 'rank', 'referrerId'],
  );
  await recorder.remember(
    waiting.map(({ id }) => id),
    VERDICT_FIELDS,
  );
}

/** Deletes those of the URLs that were never fetched and that no page links to: only the operator had named them. */
export async function dropUnlinked({ store }: CrawlWriter, ids: number[]): Promise<void> {
  const unlinked = (await store.frontier.snapshots(ids)).filter(
    ({ state, fetchedAt, isLinked, referrerId }) =>
      fetchedAt === null && !isLinked && referrerId === null && state !== 'fetching' && state !== 'failed',
  );
  if (unlinked.length > 0) await store.erase(unlinked.map(({ id }) => id));
}

/** The ids of the stored roots that are neither among `kept` nor reached from one of those by redirects. */
async function formerRoots({ store }: CrawlWriter, removed: string[], kept: string[]): Promise<number[]> {
  const targets = new Map((await store.views.roots()).map(({ key, target }) => [key, target]));
  const withTargets = (roots: string[]): Set<string> => {
    const keys = new Set(keysOf(roots));
    for (const key of keys) keys.add(targets.get(key) ?? key);
    return keys;
  };
  const staying = withTargets(kept);
  const leaving = [...withTargets(removed)].filter((key) => targets.has(key) && !staying.has(key));
  return [...(await store.lookups.known(leaving)).values()].map(({ id }) => id);
}

/**
 * Makes ordinary pages of the roots that are not in `kept`, and of their redirects' targets. It must come before the
 * list is saved, since the scope is then made from the stored roots too. Returns their ids.
 */
export async function demoteRoots(writer: CrawlWriter, kept: string[], recorder?: ActionRecorder): Promise<number[]> {
  if (kept.length === 0) throw new CrawldeckError('last-root');
  const stays = new Set(kept);
  const removed = writer.policy.config.roots.filter((root) => !stays.has(root));
  if (removed.length === 0) return [];
  return writer.runRowJob(async () => {
    const ids = await formerRoots(writer, removed, kept);
    await recorder?.remember(ids, ['role']);
    await writer.write({ updates: ids.map((id) => ({ id, role: 'page' })) });
    return ids;
  });
}
