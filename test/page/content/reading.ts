import { blockHashesOfBody, readContent } from '../../../main/page/content/content.ts';
import { toPlainText } from '../../../main/page/content/plain-text.ts';
import { learnTemplate } from '../../../main/page/content/template.ts';
import { linkTargets } from '../../../main/export/markdown/links.ts';
import { toMarkdown } from '../../../main/page/markdown/write.ts';
import type { HeaderList } from '../../../shared/urls.ts';

interface Options {
  /** The site's pages, from which its template is learnt. */
  site?: string[];
  type?: string;
  url?: string;
  contentSelector?: string;
}

export async function convert(body: string | Buffer, options: Options = {}) {
  const { site = [], type = 'text/html; charset=utf-8', url = 'http://example.test/a/page', contentSelector } = options;
  const stored = (one: string | Buffer) => ({ url, headers: [['content-type', type]] as HeaderList, body: Buffer.from(one) });
  const template = learnTemplate(site.map((page) => blockHashesOfBody(stored(page))!));
  const content = (await readContent(stored(body), { template, contentSelector }))!;
  return { text: toPlainText(content.blocks), markdown: toMarkdown(content.blocks, linkTargets(content)) };
}
