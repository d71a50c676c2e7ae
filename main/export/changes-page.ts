import { ChangeFilter, type ChangeEntry } from '../../shared/changes.ts';
import { localTime, say, type Language } from '../../shared/codes/phrases.ts';
import type { ExportOptions } from '../../shared/exports.ts';
import { changePhrases, newsNames, notesOf, textsOf } from '../../shared/text/changes.ts';
import { listChanges } from '../changes/history/entries.ts';
import type { ChangeViews } from '../changes/storage.ts';
import { startOfFile, text } from './html-file.ts';

/** A page must stay light enough to open and to mail. */
const MAX_ENTRIES = 2000;
const MAX_TEXTS = { new: 5, changed: 20, gone: 2 };

const STYLE = `
  :root { color-scheme: light dark; }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  h2 { margin-top: 2.5rem; font-size: 1.15rem; } h3 { margin: 0; font-size: 1rem; } p { margin: .25rem 0; }
  a { color: light-dark(#1a56c4, #8ab4f8); text-decoration: none; } small { color: light-dark(#555, #aaa); }
  article { border-top: 1px solid #8884; padding: .75rem 0; break-inside: avoid; }
  ins { background: #2da44e33; text-decoration: none; } del { background: #e5484d33; }`;

/** What differs, as the digest and the feed show it. */
export function entryBody(entry: ChangeEntry, language: Language): string {
  const lines = textsOf(entry, MAX_TEXTS[entry.change]).map(({ side, text: line }) => {
    const tag = side === 'before' ? 'del' : 'ins';
    return entry.change === 'new' ? `<p>${text(line)}</p>` : `<p><${tag}>${text(line)}</${tag}></p>`;
  });
  const more = Math.max(0, textsOf(entry, Infinity).length - lines.length);
  const notes = notesOf(entry, language).map((note) => `<p><em>${text(note)}</em></p>`);
  return [
    ...notes,
    ...lines,
    more > 0 ? `<p><small>${say(changePhrases.more, { more }, language)}</small></p>` : '',
  ].join('');
}

function entryHtml(entry: ChangeEntry, language: Language): string {
  const { url, title, change } = entry;
  const heading = `<h3>${newsNames[change][language]}: <a href="${text(url)}">${text(title || url)}</a></h3>`;
  return `<article>${heading}<small>${text(url)}</small>${entryBody(entry, language)}</article>\n`;
}

interface DigestSource {
  views: { changeHistory: ChangeViews };
  policy: { config: { name: string } };
}

/** The changes as one HTML file to pass on, which runs nothing and requests nothing. */
export async function* changesPage({ views, policy }: DigestSource, options: ExportOptions): AsyncGenerator<string> {
  const { language, visit, since } = options;
  const filter = ChangeFilter.parse({ visit, since });
  const { changes, total } = await listChanges(views.changeHistory, filter, { offset: 0, limit: MAX_ENTRIES });
  const title = say(changePhrases.title, { name: policy.config.name }, language);
  yield `${startOfFile(title, STYLE, language)}\n`;
  const visits = await views.changeHistory.visits();
  for (const { visit: number, startedAt } of visits) {
    const own = changes.filter((entry) => entry.visit === number);
    if (own.length > 0)
      yield `<h2>${say(changePhrases.visit, { time: localTime(startedAt, language) }, language)}</h2>\n`;
    for (const entry of own) yield entryHtml(entry, language);
  }
  if (total === 0) yield `<p>${changePhrases[visits.length > 0 ? 'nothing' : 'noVisit'][language]}</p>\n`;
  if (total > changes.length) yield `<p>${say(changePhrases.more, { more: total - changes.length }, language)}</p>\n`;
  yield '</html>\n';
}
