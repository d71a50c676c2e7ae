import { isUtf8 } from 'node:buffer';
import type { ExportOptions } from '../../../shared/exports.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { rewriteCss } from '../../replay/rewrite/css.ts';
import { decodeCode, partsOfBody, readBody, type SavedSource } from '../../replay/saved-files.ts';
import type { ReplayCapture } from '../../replay/storage.ts';
import type { ExportedFile } from '../many-files.ts';
import { CONTENTS, contentsPage, INDEX, indexPage, type Entry } from './contents.ts';
import { Layout, type SiteFile } from './layout.ts';
import { OfflineModules } from './modules.ts';
import { BYTE_ORDER_MARK, offlinePage } from './page.ts';
import { relink } from './relink.ts';

const MAX_RECODED_TEXT_BYTES = 16 * 2 ** 20;
const COMPRESSED = /\.(?:jpe?g|png|gif|webp|avif|woff2?|mp[34]|m4a|webm|ogg|zip|gz|xz|7z|docx|xlsx|pptx|hwpx|epub)$/;
const DOCUMENT = /\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|hwpx?|rtf|epub|txt|csv|zip)$/;

/** Text is written in UTF-8, since no header will name its encoding. All else is written as the server sent it. */
async function contentOf(layout: Layout, file: SiteFile, capture: ReplayCapture): Promise<ExportedFile['content']> {
  const { views } = layout.source;
  const isText = file.path.endsWith('.txt') && capture.bytes <= MAX_RECODED_TEXT_BYTES;
  if (file.kind === 'other' && !isText) return partsOfBody(views, capture.body);
  const body = await readBody(views, capture.body);
  if (file.kind !== 'css' && isUtf8(body)) return body;
  const text = decodeCode(body, capture.headers, file.pageEncoding);
  if (file.kind !== 'css') return BYTE_ORDER_MARK + text;
  const css = text.replace(/^@charset "[^"]*";/, '@charset "UTF-8";');
  return relink(layout, { file, base: capture.url }, (rewrite) => rewriteCss(css, rewrite));
}

/** The latest capture of every page and file, linked to each other so that a browser opens them from a disk. */
export async function* siteFiles(
  source: SavedSource & { policy: Policy },
  { language }: ExportOptions,
): AsyncGenerator<ExportedFile> {
  const layout = await Layout.of(source, [INDEX, CONTENTS]);
  const modules = new OfflineModules(layout);
  const entries = new Map<SiteFile | undefined, Entry>();
  for (const file of layout.files.values()) {
    const { path, kind } = file;
    const found = await layout.lookup.find(file);
    // It was blocked or erased while the export ran.
    if (found.kind === 'missing') continue;
    if (kind === 'html' || kind === 'xhtml' || kind === 'svg') {
      const { html, title } = await offlinePage(layout, modules, file, found.capture);
      // A slice would keep the whole page in memory.
      if (kind !== 'svg') entries.set(file, { file, title: structuredClone(title) });
      yield { path, content: html };
    } else {
      if (DOCUMENT.test(path)) entries.set(file, { file, title: '' });
      yield { path, content: await contentOf(layout, file, found.capture), stored: COMPRESSED.test(path) };
    }
  }
  yield* modules.files();
  const { name, roots } = source.policy.config;
  const starts = new Set<Entry>();
  for (const url of roots) {
    const entry = entries.get((await layout.targetOf(url, url))?.file);
    if (entry) starts.add(entry);
  }
  yield { path: INDEX, content: indexPage(name, [...starts], language) };
  yield { path: CONTENTS, content: contentsPage(name, [...entries.values()], language) };
}
