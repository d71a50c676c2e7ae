// How much of a manual's page is left in its export. What the page holds is read with cheerio, by the manual's markup.
import { load } from 'cheerio';
import MarkdownIt from 'markdown-it';
import { shownText } from './scores.ts';

/** For each manual: its content, and what in that is navigation. */
const MARKUP: Record<string, [content: string, navigation: string]> = {
  python: ['div.body', 'a.headerlink, script, .linenos'],
  postgresql: ['body', '.navheader, .navfooter'],
  handbook: ['body', '#banner, #title, .docnav'],
};
const BLOCKS = 'p, div, li, dt, dd, td, th, pre, h1, h2, h3, h4, h5, h6, br, caption';

const squeezed = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, '');
const codeLines = (code: string) =>
  code
    .replaceAll('\u00a0', ' ')
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/^\n+|\n+$/g, '');

export type Kept = Record<
  'text' | 'markdown' | 'code' | 'fences' | 'rows' | 'tableRows' | 'own',
  [kept: number, all: number]
>;

/** `missed` is told of each part that is not there. */
export function keptOf(
  name: string,
  html: string,
  text: string,
  markdown: string,
  missed?: (kind: string, part: string) => void,
): Kept {
  const $ = load(html);
  const [content = '', navigation] = MARKUP[name] ?? [];
  const main = $(content);
  main.find(navigation).remove();
  const tokens = new MarkdownIt().parse(markdown, {});
  const share = (
    kind: string,
    parts: string[],
    has: (part: string) => boolean,
    size: (part: string) => number = () => 1,
  ): [number, number] => {
    const lost = parts.filter((part) => !has(part));
    for (const part of lost) missed?.(kind, part);
    const sum = (list: string[]) => list.reduce((total, part) => total + size(part), 0);
    return [sum(parts) - sum(lost), sum(parts)];
  };

  const textsOf = (selector: string) =>
    main
      .find(selector)
      .toArray()
      .map((element) => $(element).text());
  const code = textsOf('pre')
    .map(codeLines)
    .filter((block) => block.trim() !== '');
  // Python's index only sets two lists side by side.
  const rows = textsOf('tr:has(> :nth-child(2)):not(:has(tr), .indextable tr)').map(squeezed).filter(Boolean);
  main.find(BLOCKS).before('\ue000').after('\ue000');
  const blocks = main.text().split('\ue000').map(squeezed).filter(Boolean);

  const [inText, inMarkdown, textCode] = [squeezed(text), squeezed(shownText(markdown)), codeLines(text)];
  const fences = new Set(tokens.filter(({ type }) => type === 'fence').map((token) => codeLines(token.content)));
  const lines = new Set(text.split('\n').map(squeezed));
  const tableRows = new Set<string>();
  let row = '';
  for (const token of tokens) {
    if (token.type === 'tr_open') row = '';
    row += token.children?.map(({ type, content }) => (type === 'image' ? '' : content)).join('') ?? '';
    if (token.type === 'tr_close') tableRows.add(squeezed(row));
  }
  const length = (part: string) => part.length;
  const ofText = share('text', blocks, (part) => inText.includes(part), length);
  return {
    text: ofText,
    markdown: share('markdown', blocks, (part) => inMarkdown.includes(part), length),
    code: share('code', code, (part) => textCode.includes(part)),
    fences: share('fences', code, (part) => fences.has(part)),
    rows: share('rows', rows, (part) => lines.has(part)),
    tableRows: share('tableRows', rows, (part) => tableRows.has(part)),
    own: [ofText[0], inText.length],
  };
}
