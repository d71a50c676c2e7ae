import { domainToASCII } from 'node:url';
import type { Matcher } from './matcher.ts';
import { isAt, readPlace, writeOrigin } from './place-rules.ts';
import { plainForm, type Spelling } from './spelling.ts';
import { matchesPieces } from './wildcard.ts';

/** `*` stands for anything, slashes too; every other character, `?` among them, for itself. */
export function globRule(written: string): Matcher | undefined {
  const text = written.replace(/\*+/g, '*');
  const place = readPlace(text);
  if (place) {
    const target = place.target.startsWith('/') ? place.target : `/${place.target}`;
    const pieces = piecesOf(target);
    return {
      text: writeOrigin(place) + target,
      literals: [place.hostname, ...pieces],
      test: ({ spellings }) => isAt(spellings[0], place) && spellings.some((url) => covers(pieces, url.target)),
    };
  }
  const [, scheme = '', host = '', target = ''] = /^([^/]*:\/\/)?([^/]*)(.*)$/s.exec(text) ?? [];
  const isProse = /\s/.test(host) && !/^\*\S/.test(host);
  if (isProse || !/^((https?|(http)?\*):\/\/)?$/i.test(scheme)) return undefined;
  // `*.example.org` is a host, but `*.pdf` is the end of a URL.
  const isHost = scheme !== '' || isHostGlob(host);
  return wholeUrlRule(scheme.toLowerCase() + (isHost ? asciiHost(host) : host) + target, isHost && !target);
}

function isHostGlob(text: string): boolean {
  const name = /^[^?=&]*\*[^.*?=&]*\.([^*?=&:]+)(:\d+)?$/.exec(text.slice(-300))?.[1];
  return name !== undefined && (name === 'localhost' || name.includes('.'));
}

function wholeUrlRule(text: string, isHostOnly: boolean): Matcher {
  const pieces = piecesOf(text);
  const hasScheme = /^[^/]*:\/\//.test(text);
  const test = (url: Spelling): boolean => {
    const scheme = hasScheme ? `${url.scheme}://` : '';
    const origins = [scheme + url.hostname, `${scheme}${url.hostname}:${url.port}`];
    return (
      covers(pieces, url.url) ||
      origins.some((origin) => covers(pieces, origin + url.target) || (isHostOnly && matchesPieces(origin, pieces)))
    );
  };
  return {
    text,
    // A port or a host's last dot may stand between a host and its path in the URL but not in the rule.
    literals: pieces.flatMap((piece) => piece.split(/:\d*|(?=\/)/)),
    test: ({ spellings }) => spellings.some(test),
  };
}

function piecesOf(glob: string): string[] {
  return glob.split('*').map(plainForm);
}

/** A query after the end of the glob does not save a URL: `*.pdf` covers `/a.pdf?download=1`. */
function covers(pieces: string[], text: string): boolean {
  if (matchesPieces(text, pieces)) return true;
  const mark = text.indexOf('?');
  return mark >= 0 && matchesPieces(text.slice(0, mark), pieces);
}

function asciiHost(host: string): string {
  return host
    .toLowerCase()
    .replace(/[^.:]+/g, (label) => (/^[ -~]*$|\*/.test(label) ? label : domainToASCII(label) || label));
}
