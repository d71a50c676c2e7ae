// The two pages at the top of an offline folder, which are not the site's own.
import type { Language } from '../../../shared/codes/phrases.ts';
import { decodeLetters } from '../../../shared/decode-letters.ts';
import { relativeUrl } from '../file-names.ts';
import { startOfFile, text } from '../html-file.ts';
import type { SiteFile } from './layout.ts';

export const INDEX = 'index.html';
export const CONTENTS = 'contents.html';

const STYLE = `:root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;max-width:52rem;margin:2rem auto;padding:0 1rem}
ul{list-style:none;padding:0}li{margin:.6rem 0;overflow-wrap:anywhere}small{display:block;opacity:.7}`;
const ALL_PAGES = { en: 'All saved pages and documents', ko: '저장된 모든 페이지와 문서' };

export interface Entry {
  file: SiteFile;
  title: string;
}

function itemOf({ file, title }: Entry): string {
  const name = title || (file.path.split('/').at(-1) ?? '');
  return `<li><a href="${text(relativeUrl(INDEX, file.path))}">${text(name)}</a><small>${text(decodeLetters(file.href))}</small>\n`;
}

/** With one start page, it leads straight there. */
export function indexPage(name: string, starts: Entry[], language: Language): string {
  const only = starts.length === 1 ? starts[0] : undefined;
  const refresh = only && `<meta http-equiv="refresh" content="0; url=${text(relativeUrl(INDEX, only.file.path))}">`;
  return `${startOfFile(name, STYLE, language).replace('<title>', () => `${refresh ?? ''}<title>`)}
<ul>${starts.map(itemOf).join('')}</ul>
<p><a href="${CONTENTS}">${ALL_PAGES[language]}</a>
`;
}

/** Also reaches the pages that only a script, a form or a sitemap led to. */
export async function* contentsPage(name: string, entries: Entry[], language: Language): AsyncGenerator<string> {
  yield `${startOfFile(name, STYLE, language)}\n<h2>${ALL_PAGES[language]}</h2>\n<ul>\n`;
  for (const entry of entries) yield itemOf(entry);
  yield '</ul>\n';
}
