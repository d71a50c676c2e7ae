import type { Anchor } from '../links.ts';
import { RunList, type RunStyle } from '../runs.ts';
import type { ElementKind } from './elements.ts';
import { declaredLandmark, namedLandmark } from './landmarks.ts';
import { hiddenBy, lookOf, PLAIN_LOOK, type Look } from './look.ts';
import { Metadata } from './metadata.ts';
import { Outline, type Region } from './outline.ts';
import { References } from './references.ts';
import { StyleSheet } from './style-sheet.ts';
import type { Tag } from './tag.ts';
import type { Visitor } from './walk.ts';

/** What holds for the text at one point. An element that changes none of it shares its parent's. */
interface Context extends RunStyle {
  look: Look;
  anchor: Anchor | null;
  /** The innermost landmark. */
  region: Region | null;
  /** Where text goes that is not the page's own: `inert` also mutes the elements within. */
  sink: 'title' | 'style' | 'json-ld' | 'nowhere' | 'inert' | null;
  inDrawing: boolean;
  inNoscript: boolean;
}

const ROOT: Context = {
  heading: 0,
  link: false,
  hidden: false,
  look: PLAIN_LOOK,
  anchor: null,
  region: null,
  sink: null,
  inDrawing: false,
  inNoscript: false,
};

const PERMALINK_SIGN = /^\s*(?:[¶#§]|🔗)\s*$/u;

/** Collects everything about a page in one walk. */
export class PageVisitor implements Visitor {
  readonly runs = new RunList();
  readonly outline = new Outline();
  readonly metadata: Metadata;
  readonly sheet: StyleSheet;
  readonly references: References;
  /** Style rules came after text that they may hide. */
  hasLateStyles = false;

  private readonly knowsStyles: boolean;
  private readonly parents: Context[] = [];
  private context = ROOT;
  private pending = '';

  /** `chosen` holds the ordinals of the elements that the content selector matches. */
  constructor(
    agent: string,
    private readonly chosen: ReadonlySet<number> | null,
    knownStyles?: StyleSheet,
  ) {
    this.metadata = new Metadata(agent);
    this.sheet = knownStyles ?? new StyleSheet();
    this.references = new References(this.outline, this.metadata, this.sheet);
    this.knowsStyles = knownStyles !== undefined;
  }

  text(text: string): void {
    this.pending += text;
  }

  open(tag: Tag): void {
    const parent = this.context;
    this.parents.push(parent);
    if (parent.sink === 'inert') return;
    if (tag.kind.block) this.endBlock();
    if (tag.kind.name === 'br') this.pending += ' ';
    const context = tag.kind.empty ? parent : this.contextIn(tag, parent);
    if (context !== parent) this.enter(context);
    if (tag.kind.name === 'img') this.addAlt(tag);
    if (tag.hasOthers) this.references.read(tag, context);
  }

  close(kind: ElementKind): void {
    const { context } = this;
    const parent = this.parents.pop() ?? ROOT;
    if (context !== parent) this.enter(parent);
    if (kind.block) this.endBlock();
    if (context.region && context.region !== parent.region) this.outline.close(context.region);
  }

  /** Also ends the page: text may stand outside every element. */
  endBlock(): void {
    this.flush();
    this.runs.endBlock();
    if (this.context.anchor) this.context.anchor.text += ' ';
  }

  private enter(next: Context): void {
    const { anchor, heading, hidden, region, sink } = this.context;
    const looksAlike = next.heading === heading && next.hidden === hidden;
    if (!looksAlike || next.anchor !== anchor || next.region !== region || next.sink !== sink) this.flush();
    this.context = next;
  }

  private flush(): void {
    const { pending, context } = this;
    if (pending === '') return;
    this.pending = '';
    if (context.sink) return this.drain(pending);
    const { anchor } = context;
    if (anchor && PERMALINK_SIGN.test(pending) && anchor.href.includes('#')) return;
    if (anchor && context.hidden !== 'concealed') anchor.text += pending;
    const run = this.runs.add(pending, context);
    if (run) this.outline.addRun(run);
  }

  private addAlt(image: Tag): void {
    const { anchor, hidden } = this.context;
    if (!anchor || hidden === 'concealed') return;
    this.flush();
    anchor.text += ` ${image.get('alt') ?? ''} `;
  }

  private drain(text: string): void {
    const { sink } = this.context;
    if (sink === 'title') this.metadata.state('title', text);
    if (sink === 'json-ld') this.metadata.readJsonLd(text);
    if (sink !== 'style' || this.knowsStyles) return;
    const before = this.sheet.size;
    this.sheet.add(text);
    if (this.sheet.size > before && this.runs.runs.length > 0) this.hasLateStyles = true;
  }

  private contextIn(tag: Tag, parent: Context): Context {
    const { kind } = tag;
    if (kind.silent) return { ...parent, sink: sinkOf(tag, parent) };
    const look = lookOf(tag, parent.look, this.sheet);
    const region = this.openRegion(tag, parent.region);
    const href = kind.name === 'a' ? (tag.get('href') ?? tag.get('xlink:href')) : undefined;
    const isNoscript = kind.name === 'noscript';
    const isPlain = !kind.heading && !kind.foreign && !isNoscript;
    if (isPlain && look === parent.look && !region && href === undefined) return parent;
    return {
      heading: kind.heading || parent.heading,
      link: parent.link || href !== undefined,
      hidden: look === parent.look ? parent.hidden : hiddenBy(look),
      look,
      anchor: href === undefined ? parent.anchor : this.references.addAnchor(href, tag),
      region: region ?? parent.region,
      sink: parent.sink,
      inDrawing: parent.inDrawing || kind.foreign,
      inNoscript: parent.inNoscript || isNoscript,
    };
  }

  private openRegion(tag: Tag, parent: Region | null): Region | null {
    const declared = this.chosen?.has(tag.ordinal) ? 'chosen' : declaredLandmark(tag);
    const guessed = !declared || declared === 'content' ? namedLandmark(tag) : undefined;
    const landmark = guessed ?? declared;
    if (!landmark) return null;
    this.flush();
    const inContent =
      parent !== null && (parent.inContent || parent.landmark === 'main' || parent.landmark === 'content');
    return this.outline.open(landmark, guessed !== undefined, inContent);
  }
}

function sinkOf(tag: Tag, parent: Context): Context['sink'] {
  switch (tag.kind.name) {
    case 'template':
      return 'inert';
    case 'title':
      return parent.inDrawing ? 'nowhere' : 'title';
    case 'style':
      return /^(?:all|screen|)$/.test(tag.keyword('media')) ? 'style' : 'nowhere';
    case 'script':
      return tag.keyword('type') === 'application/ld+json' ? 'json-ld' : 'nowhere';
    default:
      return 'nowhere';
  }
}
