import { matchesPieces } from '../../url/wildcard.ts';
import { asciiHost, hasKnownSuffix } from './host-names.ts';
import type { Matcher } from './matcher.ts';
import { formatOrigin, matchesOrigin, parsePrefix, type UrlPrefix } from './prefix-rules.ts';
import { comparableForm, type Spelling } from './spelling.ts';

const PARTS = /^(?:(https?|\*|http\*):\/\/)?([^/]*)(.*)$/is;

/** `*` stands for anything, slashes too; every other character, `?` among them, for itself. */
export function globRule(written: string): Matcher | undefined {
  const text = written.replace(/\*+/g, '*');
  const prefix = parsePrefix(text);
  if (prefix) return pathGlob(prefix);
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
  return domain === 'localhost' || hasKnownSuffix(domain);
}

/** The stars are all in the path or query. */
function pathGlob(prefix: UrlPrefix): Matcher {
  const target = prefix.target.startsWith('/') ? prefix.target : `/${prefix.target}`;
  const pieces = piecesOf(target);
  return {
    text: formatOrigin(prefix) + target,
    literals: [prefix.hostname, ...pieces],
    host: prefix.hostname,
    test: ({ spellings }) =>
      matchesOrigin(spellings[0], prefix) && spellings.some((url) => matchesGlob(pieces, url.target)),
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
      spellings.some((url) => matchesGlob(pieces, url.target)),
  };
}

function urlGlob(start: string, rest: string): Matcher {
  const pieces = piecesOf(start + rest);
  const test = (url: Spelling): boolean =>
    matchesGlob(pieces, url.url) || originsOf(url, start).some((origin) => matchesGlob(pieces, origin + url.target));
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
  return glob.split('*').map(comparableForm);
}

/** A query after the end of the glob is ignored: `*.pdf` matches `/a.pdf?download=1`. */
function matchesGlob(pieces: string[], text: string): boolean {
  if (matchesPieces(text, pieces)) return true;
  const mark = text.indexOf('?');
  return mark >= 0 && matchesPieces(text.slice(0, mark), pieces);
}
