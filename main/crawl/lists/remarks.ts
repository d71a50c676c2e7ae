import { unquote, type Part } from './lines.ts';
import { splitAddresses, type Resembles } from './url-text.ts';

/** `a.org/docs - the docs`, `a.org/docs: the docs` and `a.org/docs (the docs)`. */
const MARKED_REMARK = /^(\S+?)(?::\s+|\s+(?:--?|[–—:|→]|\/\/|[-=]>)\s+|\s+(?=\(.*\)$))(\S.*)$/;
/** `a.org/Report - final.pdf` is one address. */
const DOCUMENT_NAME = /\.(pdf|html?|docx?|xlsx?|pptx?|hwpx?|txt|php|aspx?)$/i;
/** After a host, a folder or a file name, words are a remark. In `a.org/my notes.html` the space is the URL's. */
const BARE_REMARK = /^((?:https?:\/\/)?[^\s/*]+|\S+(?:\/|\.[a-z]{2,5}|\*(?=\s[^*]*$)))[,;]?\s+(.+)$/i;

/** An entry and the remark that a dash, a colon or brackets set off from it. */
export function splitRemark(text: string, resembles: Resembles): Part | undefined {
  const [, entry = '', remark = ''] = MARKED_REMARK.exec(text) ?? [];
  if (!resembles(unquote(entry)) || DOCUMENT_NAME.test(remark)) return undefined;
  return { text: unquote(entry), note: remark.replace(/^\((.*)\)$/, '$1') };
}

/** The entries of a line or cell, each with its remark. `begins` says which word starts another entry. */
export function splitEntries(text: string, resembles: Resembles, begins = resembles): Part[] {
  if (!/[\s,;]/.test(text)) return [{ text, note: '' }];
  // A remark may name a site, as in `- mirror of b.org`, which is no entry. `a.org - http://b.org` is a series.
  const marked = splitRemark(text, resembles);
  if (marked && !/^https?:/i.test(marked.note)) return [marked];
  return splitAddresses(text, begins).map((part): Part => {
    const withRemark = splitRemark(part, resembles);
    if (withRemark) return withRemark;
    const [, entry = '', note = ''] = BARE_REMARK.exec(part) ?? [];
    if (resembles(unquote(entry))) return { text: unquote(entry), note };
    const whole = unquote(part);
    return whole === part && /\s/.test(part)
      ? { text: part, note: '', doubt: 'space-in-entry' }
      : { text: whole, note: '' };
  });
}
