// An edit to a post shows again wherever the post is quoted: in archives, in its row of a list, under "Recent comments".
import type { Edit } from '../diff/edits.ts';
import { riseOf } from '../noise/slots.ts';
import { textOf, tokensOf } from '../text/tokens.ts';
import { linksOf, openEdits, type JudgedLine, type JudgedPage } from './page.ts';
import { isCountBesideLink } from './paging.ts';

const COMMENTS = /comments?|repl(?:y|ies)|responses?|댓글|답글/i;
/** In a sidebar's line about a changed page, such as "on" in "Kim on Opening hours". */
const MAX_OWN_TERMS = 2;

const termsOf = (text: string): string[] =>
  tokensOf({ pieces: [{ text }] }).flatMap(({ text: term, kind }) => (kind === 'other' ? [] : term.toLowerCase()));

/** The words, values and addresses of the lines that a page has changed itself, in both versions. */
function editedTermsOf(page: JudgedPage, changedKeys: Set<string>): Set<string> {
  const own = page.open.filter(
    ({ line }) => !line.isChrome && (line.item?.link === page.key || !changedKeys.has(line.item?.link ?? '')),
  );
  const lines = own.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const addresses = lines.flatMap(({ pieces }) =>
    pieces.flatMap(({ link, media }) => [link ?? [], media ?? []].flat()),
  );
  return new Set([...lines.flatMap((line) => termsOf(textOf(line))), ...addresses]);
}

function isEcho(edit: Edit, terms: Set<string>, title: string): boolean {
  if (edit.kind === 'address') return [edit.before, edit.after].every((address) => !address || terms.has(address));
  if (COMMENTS.test(`${edit.before} ${edit.after} ${edit.left} ${edit.right} ${edit.piece.part}`)) return true;
  if (riseOf(edit) && isCountBesideLink(edit, Infinity)) return true;
  const own = termsOf(`${edit.before} ${edit.after}`).filter((term) => !terms.has(term));
  if (!edit.line.isWholeItem) return own.length === 0;
  // In a page's own text, a new link is an edit although its target has changed too.
  return !!edit.line.isChrome && own.filter((term) => !termsOf(title).includes(term)).length <= MAX_OWN_TERMS;
}

export function foldEchoes(changed: JudgedPage[]): void {
  const keys = new Set(changed.map(({ key }) => key));
  const sources = new Map(changed.map((page) => [page.key, { page, terms: editedTermsOf(page, keys) }]));
  const fold = (page: JudgedPage, judged: JudgedLine): void => {
    for (const link of linksOf(judged.line)) {
      const source = sources.get(link);
      if (!source || source.page === page || source.terms.size === 0) continue;
      const echoes = openEdits(judged).filter((edit) => isEcho(edit, source.terms, source.page.difference.title));
      if (echoes.length > 0) page.foldEdits(echoes, 'list', source.page);
    }
  };
  for (const page of changed)
    for (const judged of page.open) if (judged.line.item && judged.line.item.link !== page.key) fold(page, judged);
}
