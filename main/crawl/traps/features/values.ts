import { decodeLeniently, extensionOf } from '../../../url/shapes.ts';
import { hashText, mix } from './hash.ts';
import { INDEX_SLOT, isParameter, type Token, type UrlFeatures } from './url.ts';

/** An application writes one hash at several lengths, of which ten digits are about the shortest. */
const HASH = /(?<![a-z\d])([\da-f]{10})[\da-f]*(?![a-z\d-])/;

export const LANGUAGE_TAG = /^[a-z]{2}(?:[-_][a-z]{2,4})?$/i;

const spell = (text: string): string => text.toLowerCase().replace(/[+_\s]+/g, ' ');
const withoutExtension = (name: string): string => name.slice(0, name.length - extensionOf(name).length);

function listValues({ value, kind, shape, valueHash }: Token): number[] {
  if (shape === '{n}' || /^[a-z.-]+$/.test(value)) return [valueHash];
  const parts = spell(decodeLeniently(value)).split(/[/:=&?,|]/);
  // In an address within a parameter, the numbers belong to the names beside them.
  const names = parts.filter(
    (part) => part !== '' && (kind !== 'number' || !value.includes('%3D') || !/^\d+$/.test(part)),
  );
  return names.map((part) => hashText(HASH.exec(part)?.[1] ?? withoutExtension(part)));
}

/** Hashes of the names in a token, however they are spelt: `next=Talk%3AOld+town` has those of `Talk:Old_town`. */
export function valuesOf(token: Token): number[] {
  return (token.values ??= token.slot === INDEX_SLOT ? [] : listValues(token));
}

export const countIds = ({ tokens }: UrlFeatures): number =>
  tokens.reduce((count, { kind }) => count + Number(kind === 'id'), 0);

/** It has no parameter and no hash. */
export const isPlain = ({ tokens }: UrlFeatures): boolean =>
  tokens.every((token) => !isParameter(token) && token.kind !== 'id');

/** The last name in its path. */
export function leafOf({ tokens }: UrlFeatures): number {
  const last = tokens.findLast(({ inPath }) => inPath);
  return (last && valuesOf(last).at(-1)) ?? 0;
}

/** The lines of a link's text as `valuesOf` would have them. Of a path, only the end counts. */
export const namesIn = (text: string): number[] =>
  text.split('\n').map((line) => hashText(withoutExtension(spell(line).split('/').findLast(Boolean) ?? '')));

/** A hash of an address's parameters and of where its path has hashes, whatever it names. Route words are kept. */
export function parameterFormOf({ pattern, tokens }: UrlFeatures): number {
  return tokens.reduce((form, token) => {
    const { slot, value, kind, hash } = token;
    if (!isParameter(token) && kind !== 'id') return form;
    const isRouteWord = slot === '?' || (/^[a-z]+$/.test(value) && pattern.includes(`${slot}=${value}`));
    return (form + (isRouteWord ? hash : mix(hashText(slot), Number(kind === 'id')))) >>> 0;
  }, 0);
}

/** "More" and "less" links double and halve a setting, where a pager adds to its number. */
export function doublesNumber(from: Token, to: Token): boolean {
  if (from.inPath || from.slot !== to.slot || from.shape !== '{n}' || to.shape !== '{n}') return false;
  const [low, high] = [Math.min(+from.value, +to.value), Math.max(+from.value, +to.value)];
  return low > 2 && Math.floor(high / 2) === low;
}
