// Finds the one template that explains where several calls of a function led. It errs towards finding none, which only
// keeps the browser at work: a wrong rule would lose pages.
import type { LearntRule } from '../../../shared/link-rules.ts';
import type { Call } from '../../page/page.ts';
import { formatLinkRule, type LinkRule, type Parameter } from '../rules/link-rule.ts';
import { absolute, encodeField, fill, pageValue, type PageContext } from './template.ts';

export const MIN_CALLS = 3;
/** With the same template on this many paths, it is taken to hold for their common folder. */
const MIN_PATHS_FOR_FOLDER = 3;
const MAX_NEEDS = 24;
const CHARS_BEFORE_CONSTANT = 24;
const DEFINITION_CHARS = 160;
const SEPARATOR = /([/?&=#])/;

/** A call that the browser made. `href` is null if it led nowhere. */
export interface Sample {
  call: Call;
  page: PageContext;
  href: string | null;
}

type Samples = [Sample, ...Sample[]];

const relative = ({ href, page }: Sample): string =>
  href?.startsWith(`${page.url.origin}/`) ? href.slice(page.url.origin.length) : (href ?? '');

/** `text` with `{1}` for each argument that varies, the longest first. */
function withArguments(text: string, { call, page }: Sample, varied: number[], raw: boolean): string {
  const spelled = varied.map(
    (at) => [at, raw ? call.args[at] : encodeField(call.args[at] ?? '', page.encoding)] as const,
  );
  let pieces = [text];
  for (const [at, value] of spelled.toSorted(([, one = ''], [, other = '']) => other.length - one.length)) {
    const placeholder = `{${at + 1}${raw ? ':raw' : ''}}`;
    pieces = pieces.flatMap((piece) =>
      !value || piece.startsWith('{')
        ? piece
        : piece.split(value).flatMap((part, n) => (n > 0 ? [placeholder, part] : part)),
    );
  }
  return pieces.join('');
}

/** What one segment or value may be made from, the likeliest first. `name` is its parameter's. */
function candidates(part: string, name: string | undefined, first: Sample, varied: number[]): string[] {
  const { fields, parameters } = first.page;
  const own = name === undefined ? [] : [...new URLSearchParams(`${name}=`).keys()].flatMap((key) => [key, `?${key}`]);
  // A short value is too often the same by chance.
  const others = part.length < 3 ? [] : [...[...parameters.keys()].map((key) => `?${key}`), ...fields.keys()];
  const isPart = (key: string): boolean =>
    encodeField(pageValue(key, first.page) ?? '\0', first.page.encoding) === part;
  return [
    ...varied.flatMap((at) => [`{${at + 1}}`, `{${at + 1}:raw}`]),
    ...[...own, ...(name === undefined ? others.filter((key) => key.startsWith('?')) : others)]
      .filter((key) => /^[^\s{}]+$/.test(key) && /\D/.test(key) && isPart(key))
      .map((key) => `{${key}}`),
    part,
    withArguments(part, first, varied, false),
  ];
}

/** Explains the addresses part by part. `constants` are the parts that come from neither the call nor the page. */
function byParts(samples: Samples, varied: number[]): { template: string; constants: string[] } | undefined {
  const split = samples.map((sample) => relative(sample).split(SEPARATOR));
  const [parts = []] = split;
  if (split.some(({ length }) => length !== parts.length)) return undefined;
  const constants: string[] = [];
  const explained = parts.map((part, at) => {
    const isSame = split.every((other) => other[at] === part);
    if (at % 2 === 1 || parts[at + 1] === '=' || parts[at - 2] === '__post') return isSame ? part : undefined;
    const name = parts[at - 1] === '=' ? parts[at - 2] : undefined;
    const found = candidates(part, name, samples[0], varied).find((template) =>
      samples.every(({ call, page }, n) => fill({ parameters: [], template }, call.args, page) === split[n]?.[at]),
    );
    if (found === part && part !== '') constants.push(part);
    return found;
  });
  return explained.includes(undefined) ? undefined : { template: explained.join(''), constants };
}

/**
 * Two boards may share an address and a function, and differ in a constant that the server writes into the script.
 * So a rule holds only in pages whose scripts have the same text at the function, and around each constant.
 */
function needsOf(samples: Samples, constants: string[]): string[] {
  const { call, page } = samples[0];
  const { source } = page;
  const needs = new Set<string>();
  const definition = source.indexOf(`function ${call.name}(`);
  if (definition >= 0) needs.add(source.slice(definition, definition + DEFINITION_CHARS));
  for (const constant of constants.toSorted((one, other) => other.length - one.length)) {
    for (let at = source.indexOf(constant); at >= 0 && needs.size < MAX_NEEDS; at = source.indexOf(constant, at + 1)) {
      const end = at + constant.length;
      if (/\w/.test(source.charAt(at - 1) + source.charAt(end))) continue;
      const start = Math.max(at - CHARS_BEFORE_CONSTANT, source.lastIndexOf('\n', at) + 1);
      needs.add(source.slice(start, end + 1));
    }
  }
  // What differs among pages on which the template held has no bearing on it.
  return [...needs].filter((need) => samples.every((sample) => sample.page.source.includes(need)));
}

function pagesOf(samples: Samples): string | undefined {
  const { hostname, pathname } = samples[0].page.url;
  const paths = [...new Set(samples.map(({ page }) => page.url.pathname))];
  if (paths.length === 1) return hostname + pathname;
  if (paths.length < MIN_PATHS_FOR_FOLDER) return undefined;
  let folder = pathname.replace(/[^/]*$/, '');
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder === '/' ? hostname : `${hostname}${folder}*`;
}

/** Names each argument after the parameter that it fills. One that never varied must keep its value. */
function named(template: string | null, { args }: Call, varied: number[]): Pick<LinkRule, 'parameters' | 'template'> {
  let written = template;
  const parameters = args.map((value, at): Parameter => {
    if (!varied.includes(at)) return { value };
    const field = new RegExp(`[?&]([A-Za-z_]\\w*)=\\{${at + 1}[:}]`).exec(written ?? '')?.[1];
    const name = field && !new RegExp(`\\{${field}[:}]`).test(written ?? '') ? field : `arg${at + 1}`;
    written &&= written.replace(new RegExp(`\\{${at + 1}(?=[:}])`, 'g'), `{${name}`);
    return { name };
  });
  return { parameters, template: written };
}

/** The samples are distinct calls of one function, with as many arguments each. */
export function learnRule([first, ...others]: Sample[]): LearntRule | undefined {
  if (!first || others.length + 1 < MIN_CALLS) return undefined;
  const samples: Samples = [first, ...others];
  const pages = pagesOf(samples);
  const varied = [...first.call.args.keys()].filter((at) =>
    others.some(({ call }) => call.args[at] !== first.call.args[at]),
  );
  const leadsNowhere = samples.every(({ href }) => href === null);
  // An argument may be a whole path or query, which has separators of its own.
  const whole = withArguments(relative(first), first, varied, true);
  const found = leadsNowhere
    ? { template: null, constants: [] }
    : (byParts(samples, varied) ?? { template: whole, constants: whole.split(/[/?&=#]|\{.*?\}/).filter(Boolean) });
  if (!pages) return undefined;
  const rule = { pages, name: first.call.name, ...named(found.template, first.call, varied) };
  const explains = ({ call, page, href }: Sample): boolean => {
    const filled = fill(rule, call.args, page);
    return (filled && absolute(filled, page)) === href;
  };
  if (!samples.every(explains)) return undefined;
  return {
    rule: formatLinkRule(rule),
    page: first.page.url.href,
    calls: samples.length,
    needs: needsOf(samples, found.constants),
  };
}
