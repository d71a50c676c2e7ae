import { asciiHost, hasKnownEnding } from './host-names.ts';
import type { Matcher } from './matcher.ts';
import { isAt, readPlace, writeOrigin, type Place } from './place-rules.ts';
import { plainForm, type Spelling } from './spelling.ts';
import { matchesPieces } from './wildcard.ts';

const PARTS = /^(?:(https?|\*|http\*):\/\/)?([^/]*)(.*)$/is;

/** `*` stands for anything, slashes too; every other character, `?` among them, for itself. */
export function globRule(written: string): Matcher | undefined {
  const text = written.replace(/\*+/g, '*');
  const place = readPlace(text);
  if (place) return pathGlob(place);
  const [, scheme = '', host = '', target = ''] = PARTS.exec(text) ?? [];
  const isProse = /\s/.test(host) && !/^\*\S/.test(host);
  const hasOtherScheme = /^\w+:$/.test(host) && target.startsWith('//');
  if (isProse || hasOtherScheme) return undefined;
  const start = scheme && `${scheme.toLowerCase()}://`;
  if (isHostGlob(host)) return hostGlob(start, asciiHost(host), target);
  return urlGlob(start, start && !/[?=]/.test(host) ? asciiHost(host) + target : host + target);
}

/** `*.example.org` names hosts, but `*.pl` and `*.tar.gz` are how a URL ends. */
function isHostGlob(text: string): boolean {
  const [, domain = ''] = /^\*\.([^*?=&:]+)(?::\d+)?$/.exec(text) ?? [];
  return domain === 'localhost' || hasKnownEnding(domain);
}

/** The stars are all in the path or query. */
function pathGlob(place: Place): Matcher {
  const target = place.target.startsWith('/') ? place.target : `/${place.target}`;
  const pieces = piecesOf(target);
  return {
    text: writeOrigin(place) + target,
    literals: [place.hostname, ...pieces],
    host: place.hostname,
    test: ({ spellings }) => isAt(spellings[0], place) && spellings.some((url) => covers(pieces, url.target)),
  };
}

function hostGlob(start: string, host: string, target: string): Matcher {
  const originPieces = (start + host).split('*');
  const pieces = piecesOf(target || '*');
  const domain = host.replace(/^\*|:\d+$/g, '');
  return {
    text: start + host + target,
    literals: [domain, ...pieces],
    host: domain,
    test: ({ spellings }) =>
      originsOf(spellings[0], start).some((origin) => matchesPieces(origin, originPieces)) &&
      spellings.some((url) => covers(pieces, url.target)),
  };
}

function urlGlob(start: string, rest: string): Matcher {
  const pieces = piecesOf(start + rest);
  const test = (url: Spelling): boolean =>
    covers(pieces, url.url) || originsOf(url, start).some((origin) => covers(pieces, origin + url.target));
  return {
    text: start + rest,
    // A port may be in the rule and not in the URL, or the other way round.
    literals: pieces.flatMap((piece) => piece.split(/:\d*|(?=\/)/)).filter((part) => !/^\d+$/.test(part)),
    test: ({ spellings }) => spellings.some(test),
  };
}

/** With its port and without, and with a scheme only if the rule has one. */
function originsOf({ scheme, hostname, port }: Spelling, start: string): string[] {
  const origin = start ? `${scheme}://${hostname}` : hostname;
  return [origin, `${origin}:${port}`];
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
