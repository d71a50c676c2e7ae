// A form of address that keeps giving one notice, or no page, leads to no content.
import { mix } from '../../features/hash.ts';
import type { UrlFeatures } from '../../features/url.ts';
import { isPlain, parameterFormOf } from '../../features/values.ts';
import type { FetchedPage } from '../../model/page.ts';
import type { State } from './state.ts';

/** Answers in a row after which a form of address is taken to have no other. */
const MIN_SAME_ANSWERS = 8;

const formOf = (url: UrlFeatures): number => (isPlain(url) ? url.patternId : parameterFormOf(url));

export function noteAnswer(state: State, { url, content, newLinks, observation }: FetchedPage): void {
  const { forms, wordings, sameAnswers } = state;
  const form = formOf(url);
  if (isPlain(url)) {
    // Missing pages share their pattern with real ones, so here only a second way to a known page counts.
    if (observation.redirect !== null && newLinks.length === 0) sameAnswers.increment(form);
    else if (sameAnswers.get(form)) sameAnswers.delete(form);
    return;
  }
  forms.set(url.id, form);
  const wording = content?.fingerprints.outline.reduce(mix, 0) ?? url.id;
  if ((observation.status ?? 0) >= 300 || wording === wordings.get(form)) return void sameAnswers.increment(form);
  wordings.set(form, wording);
  sameAnswers.delete(form);
}

/** Whatever it names, such an address has lately given one notice or no page, as the form for a missing page does. */
export const givesOneAnswer = (state: State, url: UrlFeatures): boolean =>
  state.isWasteful && state.sameAnswers.get(formOf(url)) >= MIN_SAME_ANSWERS;
