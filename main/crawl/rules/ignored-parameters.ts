// The `ignoreParam` setting: `sid` on every host, `example.org?sid` on one, `example.org/shop/?sort` under a path.
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf, toAddress } from '../../url/canonical.ts';
import { matchesPieces } from '../../url/wildcard.ts';
import { decodeParameter } from './spelling.ts';

const MAX_RULE_CHARS = 2000;
const RULE = /^(?:([^?#\s{}*]*)\?)?([^?=&#;/\s\p{Cc}]+)=?$/u;
/** A parameter in the path, as in `/cart;jsessionid=1F2E`. */
const PATH_PARAMETER = /;([^;/=]+)=[^;/]*/g;

interface IgnoreRule {
  text: string;
  /** Null for every host. */
  host: string | null;
  path: string;
  /** The name, split at its `*`s. */
  name: string[];
}

function parseRule(typed: string): IgnoreRule {
  const text = typed.trim().replace(/^param:/i, '');
  const [, place, name] = (text.length <= MAX_RULE_CHARS && RULE.exec(text)) || [];
  const address = place && !place.startsWith('/') ? toAddress(place.includes('://') ? place : `http://${place}`) : null;
  if (name === undefined || (place && !address))
    throw new CrawldeckError('bad-parameter', { text: text.slice(0, 200).replace(/[^/]*@/, '') });
  const [host, path] = address
    ? [hostnameOf(address.key), address.key.slice(originOf(address.key).length)]
    : [null, '/'];
  return {
    ...{ host, path },
    text: host === null ? name : `${host}${path === '/' ? '' : path}?${name}`,
    name: name.split('*').map(decodeParameter),
  };
}

/** The spelling that is saved. */
export const normalizeIgnoreRule = (text: string): string => parseRule(text).text;

/** Parameters that the operator knows to make no difference to a page. */
export class IgnoredParameters {
  private readonly byHost = new Map<string | null, IgnoreRule[]>();

  constructor(texts: string[]) {
    for (const rule of texts.map(parseRule)) this.byHost.set(rule.host, [...(this.byHost.get(rule.host) ?? []), rule]);
  }

  get isEmpty(): boolean {
    return this.byHost.size === 0;
  }

  /** The address without them, and the first that it had with its rule. Undefined if it has none. */
  fold({ key, href }: Address): { address: Address; name: string; rule: string } | undefined {
    if (this.isEmpty || !/[?;]/.test(key)) return undefined;
    const origin = originOf(key);
    const rules = [...(this.byHost.get(hostnameOf(key)) ?? []), ...(this.byHost.get(null) ?? [])].filter(({ path }) =>
      key.startsWith(path, origin.length),
    );
    let first: { name: string; rule: string } | undefined;
    const isIgnored = (written: string): boolean => {
      const name = decodeParameter(written);
      const rule = rules.find((each) => matchesPieces(name, each.name));
      if (rule) first ??= { name, rule: rule.text };
      return rule !== undefined;
    };
    const mark = href.search(/\?|$/);
    const path = href.slice(0, mark).replace(PATH_PARAMETER, (whole, name: string) => (isIgnored(name) ? '' : whole));
    // Some servers, as gitweb does, separate parameters with semicolons.
    const query = [...href.slice(mark + 1).matchAll(/(^|[&;])(([^&;=]*)[^&;]*)/g)]
      .filter(([, , pair, name = '']) => pair !== '' && !isIgnored(name))
      .map(([, separator, pair], index) => `${index === 0 ? '?' : separator}${pair}`);
    const address = first && toAddress(path + query.join(''));
    return first && address && address.key !== key ? { address, ...first } : undefined;
  }
}
