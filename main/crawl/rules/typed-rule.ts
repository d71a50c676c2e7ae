// What is typed gets checks that saved rules are spared: a rule that a release has saved must keep its meaning.
import { CrawldeckError } from '../../../shared/problem.ts';
import { parsePattern, PLACEHOLDER, REPEATS, REST } from '../../url/pattern.ts';
import { refuseOversized } from './expression-rule.ts';

const MARKED = /^(re|param|exact):/i;
/** `^a`, `.*a`, `\d`, `[0-9]`, `[^/]`, `(a|b)`, `/a|/b`, `/.+` and `(.*)`. */
const EXPRESSION_SIGN =
  /^\^|^\.[*+]|\\[dwsb./?]|\[(?:\^[^[\]]{1,20}|[\w-]{0,20}(?:0-9|1-9|a-z|a-f)[\w-]{0,20})\]|\((?:\?:)?[\w./-]{1,80}(?:\|[\w./-]{1,80})+\)|\|[/*]|(?<=\/)\.\+|\(\.[*+]\)/i;
/** A word with a brace on one side or both. JSON in a query has quotes, and is none. */
const BRACED = /\{+[\w.…<>=*, -]{0,30}(?:\}+|(?=[/?&]|$))|(?<=[/=])\w{1,30}\}/g;
/** Broken templates do link to `/{{url}}` and `/${path}`, and people block those. */
const TEMPLATE = /\$\{[^{}]{0,80}\}|\{\{(?!n\}\})[^{}]{0,80}\}\}/g;
const WHOLE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

export const hasPlaceholder = (text: string): boolean => PLACEHOLDER.test(text.replace(TEMPLATE, ''));

function mistypedPlaceholder(text: string): string | undefined {
  const unknown = text
    .replace(TEMPLATE, '')
    .match(BRACED)
    ?.find((braced) => !WHOLE_PLACEHOLDER.test(braced));
  const [path = ''] = text.split('?', 1);
  return unknown ?? [REST, REPEATS].find((rest) => path.includes(`${rest}/`));
}

function faultOf(text: string): CrawldeckError | undefined {
  const quoted = text.slice(0, 200).replace(/\/\/[^/]*@/, '//');
  // A pattern that the detectors made may hold any sign that its URLs do.
  const sign = parsePattern(text) ? /^[^?]*?(\\[dws.])/.exec(text)?.[1] : EXPRESSION_SIGN.exec(text)?.[0];
  if (sign) return new CrawldeckError('unmarked-expression', { text: quoted, sign });
  const placeholder = mistypedPlaceholder(text);
  return placeholder ? new CrawldeckError('bad-placeholder', { text: quoted, placeholder }) : undefined;
}

/** The window shows a host's patterns without the host. Typed so, `/item/{n}` is that pattern on any host. */
function withHost(text: string): string {
  return text.startsWith('/') && !text.includes('*') && hasPlaceholder(text) ? `{any}${text}` : text;
}

/** The rule that is meant by what was typed. Throws where it would not do what it seems to say. */
export function meantRule(typed: string): string {
  const text = typed.trim();
  refuseOversized(text);
  if (MARKED.test(text)) return text;
  const fault = faultOf(text);
  if (fault) throw fault;
  return withHost(text);
}

/** How to type a saved rule so that it keeps its meaning, as for `/?q={name}` with braces that are plain text. */
export function typedForm(saved: string): string {
  if (MARKED.test(saved) || (withHost(saved) === saved && !faultOf(saved))) return saved;
  const escape = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return saved.replace(/[{}\\|^(]|\[(?![\da-f:.]+\])|^\.|\.(?=\+)/gi, escape);
}
