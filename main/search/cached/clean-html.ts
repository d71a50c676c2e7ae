// The copy is written afresh from the tree, so none of the page's own markup can smuggle anything through.
import { load } from 'cheerio/slim';
import { DomHandler } from 'htmlparser2';
import { walk } from '../../page/html/walk.ts';
import { primaryLanguage } from '../analysis/language.ts';
import { escapeHtml } from './document.ts';

type Node = DomHandler['root']['children'][number];
type Element = Extract<Node, { attribs: unknown }>;
/** cheerio types its nodes by an older domhandler than htmlparser2's; their shape is the same. */
type CheerioDocument = Parameters<typeof load>[0];

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const KEPT =
  names(`abbr address article aside b bdi blockquote caption cite code dd del dfn div dl dt em figcaption figure
  footer h1 h2 h3 h4 h5 h6 header i ins kbd li main nav ol p pre q rp rt ruby s samp section small strong sub sup table
  tbody td tfoot th thead tr tt u ul var`);
const EMPTY = names('br hr wbr');
const AS_DIV = names('center details dialog fieldset form legend summary');
/** Dropped with all that is in them. Any other element leaves its content behind. */
const DROPPED = names(`applet audio canvas datalist iframe noembed noframes object script select style svg template
  textarea title video`);
const ATTRIBUTES = { colspan: /^\d{1,3}$/, rowspan: /^\d{1,3}$/, start: /^\d{1,9}$/, dir: /^(?:ltr|rtl)$/ };

function attributesOf({ attribs }: Element): string {
  return Object.entries(ATTRIBUTES)
    .map(([name, allowed]) => (allowed.test(attribs[name] ?? '') ? ` ${name}="${attribs[name]}"` : ''))
    .join('');
}

function write(node: Node, mark: (text: string) => string): string {
  if (node.type === 'text') return mark(node.data);
  if (!('attribs' in node) || DROPPED.has(node.name)) return '';
  const { name, attribs } = node;
  if (EMPTY.has(name)) return `<${name}>`;
  if (name === 'img') return attribs.alt?.trim() ? `<span class="image">[${mark(attribs.alt)}]</span>` : '';
  const inner = node.children.map((child) => write(child, mark)).join('');
  if (name === 'a' && attribs.href) return `<span class="link" title="${escapeHtml(attribs.href)}">${inner}</span>`;
  if (KEPT.has(name)) return `<${name}${attributesOf(node)}>${inner}</${name}>`;
  return AS_DIV.has(name) ? `<div>${inner}</div>` : inner;
}

/** `mark` turns a text into HTML. */
export function cleanHtml(
  source: string,
  xhtml: boolean,
  mark: (text: string) => string,
): { title: string; language: string | null; html: string } {
  // The parser's walk caps nesting, which keeps both cheerio and `write` quick and shallow.
  const tree = new DomHandler();
  walk(
    source,
    {
      open: (tag) => tree.onopentag(tag.kind.name, tag.attributes()),
      close: () => tree.onclosetag(),
      text: (text) => tree.ontext(text),
    },
    xhtml,
  );
  const $ = load(tree.root as unknown as CheerioDocument);
  return {
    title: $('title:first').text().trim(),
    language: primaryLanguage($('html:first').attr('lang')),
    html: tree.root.children.map((node) => write(node, mark)).join(''),
  };
}
