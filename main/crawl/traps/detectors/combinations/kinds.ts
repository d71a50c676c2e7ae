import { hashText, mix } from '../../features/hash.ts';
import { isParameter, type Token, type UrlFeatures } from '../../features/url.ts';
import { isPlain, parameterFormOf } from '../../features/values.ts';
import type { Link } from '../../model/link.ts';
import { givesOneAnswer } from './forms.ts';
import { isBareHash, labelOf } from './labels.ts';
import type { State } from './state.ts';

/** Redundant fetches, in eighths of `viewRun`, after which a kind is held. The wider the kind, the more it takes. */
const TRIAL = { labelInForm: 3, form: 6, token: 8 };

/** Something that links have in common, across the host. */
export interface Kind {
  id: number;
  trial: number;
  /** While it brings novel pages, the wider kinds of the same link are not asked. */
  isNarrow: boolean;
  /** Set where the kind is a parameter, or a word under one. */
  token?: Token;
}

const narrow = (id: number, trial = TRIAL.form): Kind => ({ id, trial, isNarrow: true });

const wide = (id: number): Kind => ({ id, trial: TRIAL.form, isNarrow: false });

/** The number that a link adds to the address of its own page, if it adds just that; or NaN. */
export function numberAddedBy({ view }: Link): number {
  const [added, ...more] = view?.indirect === false ? view.added : [];
  return more.length === 0 && added?.shape === '{n}' ? Number(added.value) : NaN;
}

/** The one kind of an entry in a feed or a sitemap, which has no link's text and no page that led to it. */
export const kindOfListed = (url: UrlFeatures): Kind => narrow(mix(parameterFormOf(url), 2), TRIAL.token);

/**
 * The kinds that a link is of, narrowest first. With `newTokens` it is no combination, but may still be a view: a
 * revision has a new number, and the form to write a missing page a new name.
 */
export function kindsOf(state: State, link: Link, newTokens: Token[]): Kind[] {
  const { url } = link;
  const label = labelOf(state, url);
  if (isPlain(url))
    return newTokens.length > 0 ? [] : [narrow(givesOneAnswer(state, url) ? url.patternId : label, TRIAL.labelInForm)];
  const form = parameterFormOf(url);
  // That `page=1` or `start=0` repeats its page says nothing of the later ones.
  if (numberAddedBy(link) <= 1) return [narrow(mix(form, 0), TRIAL.labelInForm)];
  const parameters = url.tokens.filter(isParameter);
  const words = parameters
    .filter((token) => parameters.length > 1 && token.kind === 'word' && !newTokens.includes(token))
    .map((token) => ({ id: token.hash, trial: TRIAL.token, isNarrow: false, token }));
  if (newTokens.some(({ kind }) => kind === 'word')) return words;
  if (newTokens.length > 0) return [narrow(mix(form, isBareHash(state, url, newTokens) ? label : 1)), ...words];
  const names = parameters.map((token) => ({
    id: hashText(token.slot),
    trial: TRIAL.token,
    isNarrow: false,
    token,
  }));
  return [
    narrow(mix(label, form), TRIAL.labelInForm),
    narrow(url.patternId),
    wide(form),
    wide(mix(label, 1)),
    ...words,
    ...names,
  ];
}
