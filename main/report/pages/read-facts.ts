import type { HeaderList } from '../../../shared/urls.ts';
import { hashText, mix } from '../../crawl/traps/features/hash.ts';
import { decodeBody } from '../../page/decode.ts';
import { walk } from '../../page/html/walk.ts';
import { MAX_ANCHOR_CHARS, MAX_BASE_CHARS } from '../../page/limits.ts';
import { refreshTarget, resolveHref } from '../../page/links.ts';
import { contentTypeOf, sniffFormat } from '../../page/sniff.ts';
import type { Address } from '../../url/address.ts';
import { withoutFragment } from '../../url/canonical.ts';
import { headerValue, headerValues } from '../../util/headers.ts';
import { longHash, type Mention, type PageFacts } from './facts.ts';
import { placeIn, slugOf, spellingsOf } from './hrefs.ts';
import { MarkupVisitor } from './markup-visitor.ts';
import { noticeIn, wordingOf } from './notice.ts';
import { TextVisitor } from './text-visitor.ts';

/** Enough for "Loading…". */
const MAX_SHELL_CHARS = 40;
const MAX_REFRESH_SECONDS = 10;
const MAX_FIELD_CHARS = 300;
const LINK_HEADER = /<([^<>]*)>[^<]*?;\s*hreflang\s*=\s*"?([^";,\s]+)/gi;

/** The headers that facts depend on. */
export const HEADERS_READ = ['content-type', 'link', 'refresh', 'content-security-policy'];

/** A slice of a string keeps the whole page in memory, so what is kept is a copy. */
const tidy = (text: string, maxChars = MAX_FIELD_CHARS): string =>
  Buffer.from(text.replace(/\s+/g, ' ').trim().slice(0, maxChars)).toString();

function visit(html: string, xhtml: boolean): [MarkupVisitor, TextVisitor] {
  const [markup, text] = [new MarkupVisitor(), new TextVisitor()];
  walk(
    html,
    {
      open: (tag) => (markup.open(tag), text.open(tag)),
      text: (characters) => (markup.text(characters), text.text(characters)),
      close: (kind) => (markup.close(kind), text.close(kind)),
    },
    xhtml,
  );
  return [markup, text];
}

/** Null unless the body is HTML. */
export function readFacts(page: Address, headers: HeaderList, body: Uint8Array, isDom: boolean): PageFacts | null {
  const type = isDom ? 'text/html; charset=utf-8' : contentTypeOf({ headers });
  const format = sniffFormat(body, type);
  if (format !== 'html' && format !== 'xhtml') return null;
  const { text: html, encoding } = decodeBody(body, type);
  const [markup, text] = visit(html, format === 'xhtml');
  const { base: written = '', meta, names, hasScripts } = markup;
  const base = (written && written.length <= MAX_BASE_CHARS && resolveHref(written, page.href)?.href) || page.href;
  const resolved = new Map<string, Address | null>();
  const resolve = (href: string): Address | null => {
    const address = withoutFragment(href);
    if (!resolved.has(address)) resolved.set(address, resolveHref(address, base, encoding));
    return resolved.get(address) ?? null;
  };

  // A script that names headings is needed only where none has a name of its own.
  if (markup.mayNameHeadings && !text.hasNamedHeading) for (const heading of text.headings) names.add(slugOf(heading));
  const fragmentLinks = new Map<string, string>();
  for (const [href, label] of markup.fragmentLinks) {
    const [target, place] = [resolve(href), placeIn(href) ?? ''];
    if (!target || (target.key === page.key && spellingsOf(place).some((name) => names.has(name)))) continue;
    const link = `${target.key}#${place}`;
    if (!fragmentLinks.has(link)) fragmentLinks.set(link, label);
  }

  const inHeaders = [...headerValues(headers, 'link').join().matchAll(LINK_HEADER)];
  const translations = [...markup.translations, ...inHeaders.map(([, href = '', language = '']) => [href, language])];
  const policies = [meta.get('content-security-policy'), ...headerValues(headers, 'content-security-policy')];
  const mayBeMixed = page.key.startsWith('https:') && !/upgrade-insecure-requests/i.test(policies.join());
  const resources = mayBeMixed
    ? [...markup.loads, ...markup.images, ...markup.embeds].flatMap((href) => resolve(href)?.href ?? [])
    : [];
  const refresh = headerValue(headers, 'refresh') ?? meta.get('refresh') ?? '';
  const hashesOf = (hrefs: Set<string>): number[] =>
    [...hrefs].flatMap((href) => resolve(href) ?? []).map(({ key }) => longHash(key));
  const mention = ([url, label]: Mention): Mention => [tidy(url, MAX_BASE_CHARS), tidy(label, MAX_ANCHOR_CHARS)];
  return {
    description: tidy(meta.get('description') ?? ''),
    heading: tidy(text.heading),
    language: tidy(markup.language),
    characters: text.characters,
    notice: noticeIn(text),
    wording: wordingOf(text, page.href),
    isShell: markup.hasFrames || (!isDom && hasScripts && !text.heading && text.shownCharacters <= MAX_SHELL_CHARS),
    refreshesSoon: refreshTarget(refresh) !== null && !(parseFloat(refresh) > MAX_REFRESH_SECONDS),
    anchors: [...names].map(hashText),
    fragmentLinks: [...fragmentLinks].map(mention),
    mistypedLinks: markup.mistypedLinks.map(mention),
    translations: translations.flatMap(([href = '', language = '']) => {
      const target = resolve(href);
      return target ? [mention([target.key, language])] : [];
    }),
    // An image that is written into the page has no address of its own.
    imagesWithoutAlt: [...new Set([...markup.imagesWithoutAlt].map((href) => resolve(href)?.href ?? page.href))],
    insecureResources: [...new Set(resources.filter((href) => href.startsWith('http:')))],
    loads: hashesOf(markup.loads),
    images: hashesOf(markup.images),
    sketch: text.sketch.hashes,
    addressDigest: mix(markup.digest, hashText(`${text.title} ${written} ${refresh} ${headerValues(headers, 'link')}`)),
  };
}
