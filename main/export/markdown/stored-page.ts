// One stored page, as its content and as Markdown.
import { safeJson, withoutControls } from '../../../shared/plain-text.ts';
import { kindOfBody, paragraphsOf, readContent, type Content } from '../../page/content/content.ts';
import { toPlainText } from '../../page/content/plain-text.ts';
import { toMarkdown } from '../../page/markdown/write.ts';
import { decompress } from '../../util/compression.ts';
import { isoTime } from '../formats.ts';
import { linkTargets, type LocalPath } from './links.ts';
import type { ContentSource, PageRow } from './storage.ts';
import { templateOf } from './templates.ts';

export interface StoredPage {
  url: string;
  title: string;
  language: string | null;
  /** Its own, as YYYY-MM-DD. */
  date: string | null;
  fetchedAt: string | null;
  /** Null where its site forbids keeping it. */
  content: Content | null;
  text: string | null;
}

/** Without `forMarkdown` a PDF is not opened again, which is slow: the index has its text. */
export async function readPage(source: ContentSource, row: PageRow, forMarkdown: boolean): Promise<StoredPage> {
  const { views, search, policy } = source;
  const { id, url } = row;
  const [indexed, capture] = [(await search.textOf([id])).get(id), await views.capture(id)];
  const stored = capture && { ...capture, body: decompress(capture.packed) };
  const isPdf = stored !== null && kindOfBody(stored) === 'pdf';
  let content: Content | null = null;
  if (stored && (forMarkdown || !isPdf)) {
    const template = isPdf ? undefined : await templateOf(views, url);
    content = await readContent(stored, { template, contentSelector: policy.settings.contentSelector });
  }
  const known = indexed?.text ?? null;
  const text = content && !(isPdf && known !== null) ? toPlainText(content.blocks) : known;
  if (known !== null) content ??= { blocks: paragraphsOf(known), description: '', base: url, encoding: 'utf-8' };
  return {
    ...{ url, title: row.title || (indexed?.title ?? ''), content, text },
    ...{ language: indexed?.language ?? null, date: indexed?.date ?? null },
    fetchedAt: isoTime(row.fetchedAt),
  };
}

/** Links are whole addresses, except where `localPath` has a file for them. */
export function markdownOf({ content }: StoredPage, localPath?: LocalPath): string {
  return content ? toMarkdown(content.blocks, linkTargets(content, localPath)) : '';
}

/** A string of JSON is one of YAML too, if it has none of the characters that YAML forbids. */
const quoted = (text: string): string => safeJson(withoutControls(text).replace(/[\ufffe\uffff]/g, '\ufffd'));

/** With its front matter. */
export function markdownFile(page: StoredPage, localPath?: LocalPath): string {
  const { url, title, language, fetchedAt } = page;
  const fields = { url, title, date: page.date ?? fetchedAt?.slice(0, 10), fetched: fetchedAt, language };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    typeof value === 'string' ? `${name}: ${quoted(value)}` : [],
  );
  return `---\n${lines.join('\n')}\n---\n\n${markdownOf(page, localPath)}\n`;
}
