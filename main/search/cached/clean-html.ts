// The copy is written afresh from the tree, so none of the page's own markup can smuggle anything through.
import { load } from 'cheerio/slim';
import { DomHandler } from 'htmlparser2';
import { declarationsOf } from '../../page/html/computed-style.ts';
import type { ElementKind } from '../../page/html/elements.ts';
import { SeamTracker } from '../../page/html/seam-tracker.ts';
import { StyleSheet } from '../../page/html/style-sheet.ts';
import { walk } from '../../page/html/walk.ts';
import { primaryLanguage } from '../analysis/language.ts';
import type { HitFinder } from '../query/hits.ts';
import { escapeHtml } from './document.ts';
import { markedHtml } from './marked-html.ts';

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
/** A reading above a word is no part of the sentence around it. */
const RUBY_NOTES = names('rp rt');
const ATTRIBUTES = { colspan: /^\d{1,3}$/, rowspan: /^\d{1,3}$/, start: /^\d{1,9}$/, dir: /^(?:ltr|rtl)$/ };

function attributesOf({ attribs }: Element): string {
  return Object.entries(ATTRIBUTES)
    .map(([name, allowed]) => (allowed.test(attribs[name] ?? '') ? ` ${name}="${attribs[name]}"` : ''))
    .join('');
}

/** The tags that stand for an element in the copy. */
function tagsOf(element: Element): [open: string, close: string] {
  const { name, attribs } = element;
  if (EMPTY.has(name)) return [`<${name}>`, ''];
  if (name === 'a' && attribs.href) return [`<span class="link" title="${escapeHtml(attribs.href)}">`, '</span>'];
  if (KEPT.has(name)) return [`<${name}${attributesOf(element)}>`, `</${name}>`];
  return AS_DIV.has(name) ? ['<div>', '</div>'] : ['', ''];
}

/** Marks the text a block at a time, as the index reads it, so that a phrase may cross `<b>` or a link. */
class CopyWriter {
  private readonly parts: string[] = [];
  /** The open block's pieces of text, and where in `parts` each belongs. */
  private block: { text: string; at: number }[] = [];

  constructor(
    private readonly find: HitFinder,
    private readonly blockNames: ReadonlySet<string>,
  ) {}

  html(nodes: Node[]): string {
    for (const node of nodes) this.write(node);
    this.endBlock();
    return this.parts.join('');
  }

  private write(node: Node): void {
    if (node.type === 'text') return this.addText(node.data);
    if (!('attribs' in node)) return;
    const { name, attribs, children } = node;
    const isBlock = this.blockNames.has(name);
    if (isBlock) this.endBlock();
    if (DROPPED.has(name)) return;
    if (name === 'br') this.addText(' ');
    if (name === 'img' && attribs.alt?.trim())
      this.parts.push('<span class="image">[', ...markedHtml([attribs.alt], this.find), ']</span>');
    const [open, close] = tagsOf(node);
    this.parts.push(open);
    if (RUBY_NOTES.has(name)) this.parts.push(new CopyWriter(this.find, this.blockNames).html(children));
    else for (const child of children) this.write(child);
    this.parts.push(close);
    if (isBlock) this.endBlock();
  }

  private addText(text: string): void {
    this.block.push({ text, at: this.parts.push('') - 1 });
  }

  private endBlock(): void {
    const texts = this.block.map(({ text }) => text);
    const marked = markedHtml(texts, this.find);
    this.block.forEach(({ at }, index) => (this.parts[at] = marked[index] ?? ''));
    this.block = [];
  }
}

export function cleanHtml(
  source: string,
  xhtml: boolean,
  find: HitFinder,
): { title: string; language: string | null; html: string } {
  // The parser's walk caps nesting, which keeps both cheerio and `write` quick and shallow.
  const tree = new DomHandler();
  const blockNames = new Set<string>();
  const [seams, sheet] = [new SeamTracker(), new StyleSheet()];
  const open: ElementKind[] = [];
  walk(
    source,
    {
      open: (tag) => {
        if (tag.kind.block) blockNames.add(tag.kind.name);
        if (tag.kind.block || tag.kind.name === 'br') seams.endWord();
        open.push(tag.kind);
        seams.open(tag, declarationsOf(tag, sheet));
        tree.onopentag(tag.kind.name, tag.attributes());
      },
      close: (kind) => {
        if (kind.block) seams.endWord();
        open.pop();
        seams.close(kind.name);
        tree.onclosetag();
      },
      text: (text) => {
        const parent = open.at(-1);
        if (parent?.name === 'style') sheet.add(text);
        // The copy has no styles or images to keep two words apart, so a thin space does.
        tree.ontext(!parent?.nonText && seams.text(text) === 'gap' ? `\u2009${text}` : text);
      },
    },
    xhtml,
  );
  const $ = load(tree.root as unknown as CheerioDocument);
  return {
    title: $('title:first').text().trim(),
    language: primaryLanguage($('html:first').attr('lang')),
    html: new CopyWriter(find, blockNames).html(tree.root.children),
  };
}
