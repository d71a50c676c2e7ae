import type { Access } from '../../../shared/settings.ts';
import { mergeAccess } from '../input/merge-access.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

/** Deletes what the sites made of the sign-ins that `before` had and the crawl no longer has. */
export async function dropEndedSessions(writer: CrawlWriter, before: Access): Promise<void> {
  const ended = before.signIns?.filter(({ site }) => !writer.policy.signInAt(site)) ?? [];
  if (ended.length > 0)
    await writer.location.writeCookies(ended.map(({ site }) => ({ site, credentials: '', cookies: [] })));
}

export async function signOutOf(writer: CrawlWriter, hosts: string[]): Promise<void> {
  const before = writer.access;
  await writer.edit(() => ({}), mergeAccess(before, { signOut: hosts.map((host) => `http://${host}/`) }));
  await dropEndedSessions(writer, before);
}
