import type { Language } from '../../shared/codes/phrases.ts';
import { describeMissing } from '../../shared/completeness.ts';
import { decodeLetters } from '../../shared/decode-letters.ts';
import type { MissingAnswer } from '../../shared/replay.ts';
import { missingPageTexts } from '../../shared/text/replay.ts';
import { escapeHtml } from '../search/cached/document.ts';
import { withoutPost } from '../url/post.ts';

const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.55 system-ui, sans-serif }
  body { max-width: 36rem; margin: 16vh auto 0; padding: 0 1.5rem; overflow-wrap: anywhere; word-break: keep-all }
  h1 { margin-bottom: .25rem; font-size: 1.25rem }
  h1 + p { margin-top: 0; opacity: .7 }`;

/** What stands in for a page that is not stored. `startHref` leads to one that is. */
export function missingPage(missing: MissingAnswer, language: Language, startHref: string): string {
  const { title, fetch, start } = missingPageTexts;
  return `<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><title>${title[language]}</title><style>${STYLE}</style></head>
<body><h1>${title[language]}</h1>
<p><bdi>${escapeHtml(decodeLetters(withoutPost(missing.url)))}</bdi></p>
<p>${escapeHtml(describeMissing(missing, language))} ${missing.fetchable ? fetch[language] : ''}</p>
<p><a href="${escapeHtml(startHref)}">${start[language]}</a></p></body></html>`;
}
