import { matchesPieces } from '../../url/wildcard.ts';
import type { Matcher } from './matcher.ts';
import { decodeParameter } from './spelling.ts';

/** `name` or `name=value`, in the query or after a `;` in the path. `*` is a wildcard in both name and value. */
export function parameterRule(text: string): Matcher | undefined {
  const [, name, value] = /^([^=&?#\s]+)(?:=([^&]*))?$/.exec(text) ?? [];
  if (name === undefined) return undefined;
  const namePieces = name.split('*').map(decodeParameter);
  const valuePieces = (value ?? '*').split('*').map(decodeParameter);
  // A typed `+` may be a space, as in a URL, or itself, as in `c++`.
  const plusPieces = (value ?? '*').replaceAll('+', '%2B').split('*').map(decodeParameter);
  const isMatch = (parameter: string): boolean => {
    const equals = parameter.search(/=|$/);
    if (!matchesPieces(decodeParameter(parameter.slice(0, equals)), namePieces)) return false;
    const found = decodeParameter(parameter.slice(equals + 1));
    return matchesPieces(found, valuePieces) || matchesPieces(found, plusPieces);
  };
  // `name=*` also matches a bare `name`.
  const required = /[^*]/.test(value ?? '') ? text : name;
  const literals = required.split(/%[\da-f]{0,2}|[^\w.~=-]/i).filter(Boolean);
  return {
    text: `param:${text}`,
    literals,
    test: ({ href, spellings }) =>
      literals.every((literal) => spellings.some(({ target }) => target.includes(literal))) &&
      parametersOf(href).some(isMatch),
  };
}

function parametersOf(url: string): string[] {
  const mark = url.search(/\?|$/);
  const inPath = url.slice(0, mark).match(/(?<=;)[^;/]+/g) ?? [];
  const pairs = url.slice(mark + 1).split('&');
  const inQuery = pairs.flatMap((pair) => (pair.includes(';') ? [pair, ...pair.split(';')] : pair));
  return [...inPath, ...inQuery].filter(Boolean);
}
