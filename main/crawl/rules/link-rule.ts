// A link rule says where a script's link leads: `PAGES CALL -> ADDRESS`. See docs/rendering.md.
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Call } from '../../page/page.ts';
import { toAddress } from '../../url/canonical.ts';
import { formPostHref, postOf } from '../../url/post.ts';
import { matchesPieces } from '../../url/wildcard.ts';
import { comparableForm } from './spelling.ts';

const MAX_LINK_RULE_CHARS = 16_384;
const RULE = /^(\S+)\s+([^\s()]+)\s*\(((?:"(?:[^"\\]|\\.)*"|'[^']*'|[^()"'])*)\)\s*(?:->|=>|→)\s*(\S.*)$/;
const ARGUMENT = /^\s*("(?:[^"\\]|\\.)*"|'[^']*'|[\w$]+)\s*(?:,|$)/;
const NOTHING = 'nothing';

/** A name for the argument, or the value that it must have. */
export type Parameter = { name: string } | { value: string };

export interface LinkRule {
  /** `HOST` for all its pages, or `HOST/PATH`, where `*` is a wildcard and a query names parameters that must be there. */
  pages: string;
  name: string;
  parameters: Parameter[];
  /** An address with placeholders, in the form of url/post.ts for a POST. Null: the call leads nowhere. */
  template: string | null;
}

function refuse(text: string, detail: string): never {
  throw new CrawldeckError('bad-link-rule', { text: text.slice(0, 200), detail });
}

function parseParameters(list: string, text: string): Parameter[] {
  const parameters: Parameter[] = [];
  for (let rest = list; rest.trim() !== '';) {
    const [whole, written = ''] = ARGUMENT.exec(rest) ?? refuse(text, 'an argument is neither a name nor in quotes');
    if (/^["']/.test(written)) parameters.push({ value: written.slice(1, -1).replace(/\\(.)/g, '$1') });
    else parameters.push(/^\d+$/.test(written) ? { value: written } : { name: written });
    rest = rest.slice(whole.length);
  }
  return parameters;
}

function parseTemplate(written: string, text: string): string | null {
  if (written.toLowerCase() === NOTHING) return null;
  const [, method, url = '', body] = /^(?:(GET|POST)\s+)?(\S+)(?:\s+(\S+))?$/i.exec(written) ?? [];
  const isPost = method?.toUpperCase() === 'POST';
  if (url === '' || (body !== undefined && !isPost)) refuse(text, 'its address has a space');
  const filled = written.replace(/\{[^{}]+\}/g, 'x');
  if (/[{}]/.test(filled)) refuse(text, 'its braces do not pair up');
  if (!toAddress(url.replace(/\{[^{}]+\}/g, '1'), 'http://host/')) refuse(text, 'its address is not HTTP');
  return isPost ? formPostHref(url, body ?? '') : url;
}

/** Throws `bad-link-rule`. */
export function parseLinkRule(typed: string): LinkRule {
  const text = typed.trim();
  const parts = text.length <= MAX_LINK_RULE_CHARS && !/\p{Cc}/u.test(text) ? RULE.exec(text) : null;
  const [, pages = '', name = '', list = '', target = ''] =
    parts ?? refuse(text, 'it needs pages, a call and an address');
  const [, host = '', path = ''] = /^(?:https?:\/\/)?([^/?]*)(.*)$/i.exec(pages) ?? [];
  const hostname = URL.parse(`http://${host}/`)?.hostname ?? refuse(text, 'it does not begin with a host');
  return {
    pages: hostname + path.replace(/^\?/, '/?'),
    name,
    parameters: parseParameters(list, text),
    template: parseTemplate(target.trim(), text),
  };
}

export function formatLinkRule({ pages, name, parameters, template }: LinkRule): string {
  const list = parameters.map((one) => ('name' in one ? one.name : `"${one.value.replace(/["\\]/g, '\\$&')}"`));
  const post = template === null ? null : postOf(template);
  const target = post ? `POST ${post.url} ${post.body}`.trim() : (template ?? NOTHING);
  return `${pages} ${name}(${list.join(', ')}) -> ${target}`;
}

export const normalizeLinkRule = (text: string): string => formatLinkRule(parseLinkRule(text));

export function coversPage({ pages }: LinkRule, page: URL): boolean {
  const [, host = '', path, query] = /^([^/]*)(\/[^?]*)?(?:\?(.*))?$/.exec(pages) ?? [];
  if (!matchesPieces(page.hostname, host.split('*'))) return false;
  if (path && !matchesPieces(comparableForm(page.pathname), comparableForm(path).split('*'))) return false;
  return [...new URLSearchParams(query)].every(([name, value]) => page.searchParams.get(name) === value);
}

/** A handler that also does other things, as `track('list'); fn_view(7)` does, has a name of its own: `track+fn_view`. */
export function coversCall({ name, parameters }: LinkRule, call: Call): boolean {
  if (name !== call.name || parameters.length > call.args.length) return false;
  return parameters.every((parameter, index) => 'name' in parameter || parameter.value === call.args[index]);
}
