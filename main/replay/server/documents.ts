// Rewrites pages and style sheets so that their addresses lead to the replay server.
import { CLIENT_PATH, replayHref } from '../../../shared/replay-paths.ts';
import { decodeBody } from '../../page/decode.ts';
import { escapeHtml } from '../../search/cached/document.ts';
import { rewriteCss } from '../rewrite/css.ts';
import { baseOf, rewriteHtml } from '../rewrite/html.ts';
import type { EditableTag } from '../rewrite/tags.ts';

export interface Document {
  url: string;
  /** Without parameters. */
  type: string;
  contentType: string;
  home: string;
  /** Whether to put in the script that guards the page and maps the addresses that its scripts build. */
  guarded: boolean;
}

/** A byte outside ASCII stands for itself in this private range, so that it comes back as it was. */
const BYTE_RANGE = 0xf700;
const HINTS = /\b(?:dns-prefetch|preconnect|prefetch|prerender)\b/;
/** One piece of what may stand before the first element, as a browser delimits it. */
const PROLOGUE = /[\t\n\f\r ]+|<!--(?:-?>|[^]*?--!?>)|<\?[^>]*>|<!doctype[^>]*>/iy;

/** A form's fields, a link's query and the page's scripts all take the page's encoding, so it is kept. */
function editText(body: Buffer, contentType: string, edit: (text: string) => string): [Buffer, charset: string] {
  const { text, encoding } = decodeBody(body, contentType);
  if (/^(?:utf-|iso-2022|replacement)/.test(encoding)) return [Buffer.from(edit(text)), 'utf-8'];
  const masked = body
    .toString('latin1')
    .replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(BYTE_RANGE + byte.charCodeAt(0)));
  const edited = edit(masked).replace(/\P{ASCII}/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code >> 8 === BYTE_RANGE >> 8 ? String.fromCharCode(code - BYTE_RANGE) : `&#${code};`;
  });
  return [Buffer.from(edited, 'latin1'), encoding];
}

function prologueLength(html: string): number {
  let length = 0;
  for (PROLOGUE.lastIndex = 0; PROLOGUE.test(html);) length = PROLOGUE.lastIndex;
  return length;
}

/** Takes out what would break the rewritten page, or make the browser look up a host. */
function disarm(tag: EditableTag, map: (href: string) => string | undefined): void {
  const { name } = tag;
  if (name === 'meta' && /^(?:content-security-policy|x-dns-prefetch|set-cookie)/.test(tag.keyword('http-equiv')))
    tag.remove();
  if (name === 'meta' && tag.keyword('name') === 'referrer') tag.remove();
  if (name === 'link' && HINTS.test(tag.keyword('rel'))) tag.set('rel', null);
  if (name === 'script' && tag.keyword('type') === 'speculationrules') tag.remove();
  if (name === 'script' && tag.keyword('type') === 'importmap')
    tag.content = tag.content.replace(/(:\s*")([^"]*)"/g, (_, before: string, href: string) => {
      return `${before}${map(href.replaceAll('\\/', '/')) ?? href}"`;
    });
  if (tag.attributes.length === 0) return;
  for (const attribute of ['integrity', 'ping', 'referrerpolicy']) tag.set(attribute, null);
  if (tag.keyword('target') === '_blank') tag.set('target', '_top');
}

function rewritePage(html: string, { url, type, home, guarded }: Document): string {
  const from = new URL(baseOf(html, url)).origin;
  const map = (href: string): string | undefined => replayHref(href, from, home);
  const xhtml = type !== 'text/html';
  const facts = `data-home="${escapeHtml(home)}"${/type=["']?importmap/i.test(html) ? ' data-has-import-map=""' : ''}`;
  const guard = `<script xmlns="http://www.w3.org/1999/xhtml" src="${CLIENT_PATH}" ${facts}></script>`;
  let needsGuard = guarded && xhtml;
  const onTag = (tag: EditableTag): void => {
    if (needsGuard) tag.insert('after', guard);
    needsGuard = false;
    disarm(tag, map);
  };
  const rewritten = rewriteHtml(html, ({ href }) => map(href), { xhtml, onTag });
  if (!guarded || xhtml) return rewritten;
  const at = prologueLength(rewritten);
  return rewritten.slice(0, at) + guard + rewritten.slice(at);
}

export function rewriteDocument(body: Buffer, document: Document): { body: Buffer; contentType: string } {
  const { url, type, contentType, home } = document;
  const { origin } = new URL(url);
  const [edited, charset] = editText(body, contentType, (text) =>
    type === 'text/css' ? rewriteCss(text, ({ href }) => replayHref(href, origin, home)) : rewritePage(text, document),
  );
  // A style sheet that names no encoding has that of its page.
  const staysUnnamed = type === 'text/css' && contentType === type && !body.includes(0);
  return { body: edited, contentType: staysUnnamed ? type : `${type}; charset=${charset}` };
}
