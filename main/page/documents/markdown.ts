import MarkdownIt from 'markdown-it';
import { parseHtml } from '../html/parse-html.ts';
import { MAX_TEXT_CHARS } from '../limits.ts';
import type { DocumentText } from './text.ts';

/** The settings that site generators put above the text. */
const FRONT_MATTER = /^(---|\+\+\+)\r?\n(?=[\w-]+ *[:=])([^]{0,20000}?)\r?\n\1\r?\n/;
/** Relative links resolve to nothing against this. They are written for a repository or a generator, not for the site. */
const NO_BASE = 'about:blank';

const markdown = new MarkdownIt({ html: true });

export function htmlOfMarkdown(written: string): string {
  return markdown.render(written.slice(FRONT_MATTER.exec(written)?.[0].length ?? 0, MAX_TEXT_CHARS));
}

export function read(written: string, text: DocumentText): void {
  const settings = FRONT_MATTER.exec(written)?.[2] ?? '';
  const setting = (name: string): string | undefined =>
    new RegExp(`^${name} *[:=] *(["']?)(.{0,1000})\\1 *$`, 'm').exec(settings)?.[2];
  const page = parseHtml(htmlOfMarkdown(written), { url: NO_BASE });
  text.metadata = { title: setting('title'), description: setting('description'), created: setting('date') };
  text.addPage(page);
  if (written.length > MAX_TEXT_CHARS) text.cut.textCut = MAX_TEXT_CHARS;
}
