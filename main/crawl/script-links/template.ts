import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { resolveHref } from '../../page/links.ts';
import type { ScriptContext } from '../../page/page.ts';
import { withoutFragment } from '../../url/canonical.ts';
import { isPost, withoutPost } from '../../url/post.ts';
import { withRouteOf } from '../../url/routes.ts';
import type { LinkRule } from '../rules/link-rule.ts';

const PLACEHOLDER = /\{([^{}]+?)(:raw)?\}/g;
/** Those that `encodeURIComponent` escapes, and the quote that a browser escapes in a query. */
const RESERVED = ' "#$%&\'+,/:;<=>?@[\\]^`{|}';

/** What a rule may know of the page that holds a link. */
export interface PageContext extends ScriptContext {
  /** As a browser's address bar shows it. */
  url: URL;
  /** Those of its query, and of its body if it was asked by POST. */
  parameters: URLSearchParams;
}

export function pageContext(href: string, context: ScriptContext): PageContext {
  const url = new URL(withoutFragment(withoutPost(href)).replace(/;jsessionid=[^?]*/i, ''));
  return { ...context, url, parameters: new URL(href).searchParams };
}

/** A form sends its fields in the encoding of its page. */
export function encodeField(value: string, encoding: string): string {
  return percentEncodeAfterEncoding(/^utf-|^replacement/i.test(encoding) ? 'utf-8' : encoding, value, RESERVED);
}

/** `{bbsId}` is the page's form field of that name, or else its parameter. `{?bbsId}` is always the parameter. */
export function pageValue(name: string, { fields, parameters }: PageContext): string | undefined {
  const asked = parameters.get(name.replace(/^\?/, '')) ?? undefined;
  return name.startsWith('?') ? asked : (fields.get(name) ?? asked);
}

/** As it is compared and queued. The session is in our cookies, so a server's `;jsessionid=` is left out. */
export function absolute(href: string, { base, encoding }: PageContext): string | null {
  const address = resolveHref(href.replace(/;jsessionid=[^?#]*/i, ''), withoutPost(base), encoding);
  return address && (isPost(href) ? address : withRouteOf(href, address)).href;
}

/** The template with a call's arguments and the page's values in place. Null where the page lacks one of those. */
export function fill(
  { parameters, template }: Pick<LinkRule, 'parameters' | 'template'>,
  args: string[],
  page: PageContext,
): string | null {
  let isWhole = template !== null;
  const filled = (template ?? '').replace(PLACEHOLDER, (_, name: string, raw?: string) => {
    const position = /^\d+$/.test(name)
      ? Number(name) - 1
      : parameters.findIndex((parameter) => 'name' in parameter && parameter.name === name);
    const value = args[position] ?? pageValue(name, page);
    isWhole &&= value !== undefined;
    return raw ? (value ?? '') : encodeField(value ?? '', page.encoding);
  });
  return isWhole ? filled : null;
}
