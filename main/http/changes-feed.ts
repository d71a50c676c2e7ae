import { escapeUTF8 } from 'entities/escape';
import { createHash } from 'node:crypto';
import type { ChangeEntry } from '../../shared/changes.ts';
import { say, type Language } from '../../shared/codes/phrases.ts';
import type { CrawlSummary, Service } from '../../shared/commands.ts';
import { withoutControls } from '../../shared/plain-text.ts';
import { changePhrases, newsNames } from '../../shared/text/changes.ts';
import { entryBody } from '../export/changes-page.ts';

const MAX_FEED_ENTRIES = 500;

/** XML allows neither of the two non-characters, nor half a surrogate pair. */
const xml = (text: string): string => escapeUTF8(withoutControls(text).replace(/[\ufffe\uffff\p{Cs}]/gu, '\ufffd'));
const time = (at: number): string => new Date(at).toISOString();

/** It stays the same when the crawl's folder is moved, and tells nothing of where that is. */
const idOf = (...parts: unknown[]): string =>
  `urn:sha1:${createHash('sha1').update(JSON.stringify(parts)).digest('hex')}`;

function entryXml(entry: ChangeEntry, crawl: CrawlSummary, language: Language): string {
  const { url, title, change, visit, at } = entry;
  return `<entry>
  <id>${idOf(crawl.createdAt, visit, url)}</id>
  <title>${xml(`${newsNames[change][language]}: ${title || url}`)}</title>
  <link href="${xml(url)}"/>
  <updated>${time(at)}</updated>
  <category term="${change}"/>
  <content type="html">${xml(entryBody(entry, language))}</content>
</entry>\n`;
}

/** The latest changes of these crawls, as Atom. */
export async function changesFeed(
  service: Service,
  crawls: CrawlSummary[],
  self: string,
  language: Language,
): Promise<string> {
  const entries: { entry: ChangeEntry; crawl: CrawlSummary }[] = [];
  for (const crawl of crawls) {
    const { changes } = await service.listChanges({ crawl: crawl.id, since: 0, limit: MAX_FEED_ENTRIES });
    entries.push(...changes.map((entry) => ({ entry, crawl })));
  }
  entries.sort((one, other) => other.entry.at - one.entry.at).splice(MAX_FEED_ENTRIES);
  const only = crawls.length === 1 ? crawls[0] : undefined;
  const title = only ? say(changePhrases.title, { name: only.name }, language) : changePhrases.titleOfAll[language];
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${language}">
<id>${idOf(only?.createdAt)}</id>
<title>${xml(title)}</title>
<link rel="self" href="${xml(self)}"/>
<author><name>Crawldeck</name></author>
<updated>${time(entries[0]?.entry.at ?? only?.createdAt ?? 0)}</updated>
${entries.map(({ entry, crawl }) => entryXml(entry, crawl, language)).join('')}</feed>\n`;
}
