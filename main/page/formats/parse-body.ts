import { applyHeaders } from '../headers.ts';
import type { ReadTask } from '../page.ts';
import { Body, type Format, type ParsedBody } from './body.ts';
import { html } from './html.ts';
import { jsonFeed } from './json-feed.ts';
import { pdf } from './pdf.ts';
import { plainText } from './plain-text.ts';
import { gzippedSitemap, sitemap } from './sitemap.ts';
import { stylesheet } from './stylesheet.ts';

/** The first format that matches a body parses it. A new format is a file in this folder and an entry here. */
const FORMATS: Format[] = [stylesheet, pdf, gzippedSitemap, jsonFeed, sitemap, plainText, html];

export async function parseBody(task: ReadTask): Promise<ParsedBody> {
  const body = new Body(task);
  const parsed = (await FORMATS.find((format) => format.matches(body))?.parse(body)) ?? { kind: 'not-text' };
  if (parsed.kind === 'page') applyHeaders(parsed.page, task);
  return parsed;
}

export const isReadableType = (type: string): boolean => FORMATS.some(({ download }) => download?.types?.test(type));
export const isReadablePath = (path: string): boolean => FORMATS.some(({ download }) => download?.paths.test(path));

export function isCompressedFormat(task: ReadTask): boolean {
  const body = new Body(task);
  return FORMATS.some((format) => format.isCompressed && format.matches(body));
}
