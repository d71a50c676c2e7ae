import { linkTargets } from '../../../main/export/markdown/links.ts';
import { blockHashesOfBody, readContent } from '../../../main/page/content/content.ts';
import { toPlainText } from '../../../main/page/content/plain-text.ts';
import { learnTemplate, type Template } from '../../../main/page/content/template.ts';
import { toMarkdown } from '../../../main/page/markdown/write.ts';
import type { HeaderList } from '../../../shared/urls.ts';

interface Options {
  /** The site's pages, from which its template is learnt. */
  site?: string[];
  template?: Template;
  type?: string;
  url?: string;
  contentSelector?: string;
}

function stored(
  body: string | Buffer,
  { type = 'text/html; charset=utf-8', url = 'http://example.test/a/page' }: Options = {},
) {
  return { url, headers: [['content-type', type]] as HeaderList, body: Buffer.from(body) };
}

export const templateOfPages = (pages: string[]) =>
  learnTemplate(pages.map((page) => blockHashesOfBody(stored(page))!));

export async function convert(body: string | Buffer, options: Options = {}) {
  const { site = [], template = templateOfPages(site), contentSelector } = options;
  const content = (await readContent(stored(body, options), { template, contentSelector }))!;
  return { text: toPlainText(content.blocks), markdown: toMarkdown(content.blocks, linkTargets(content)) };
}
