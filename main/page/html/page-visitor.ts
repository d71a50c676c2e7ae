import type { Declarations } from '../css/rules.ts';
import type { Anchor } from '../links.ts';
import type { Seam } from '../page.ts';
import { collapseSpace, PLAIN_RUN, RunList, type RunStyle } from '../text.ts';
import { computeStyle, declarationsOf, DEFAULT_STYLE, hiddenBy, type ComputedStyle } from './computed-style.ts';
import type { ElementKind } from './elements.ts';
import { isNamedAsTitle } from './headings.ts';
import { isDateLabel } from './labelled-date.ts';
import { declaredLandmark, namedLandmark } from './landmarks.ts';
import type { InlineImage } from './lines.ts';
import { Metadata } from './metadata.ts';
import { Outline, type LandmarkRange } from './outline.ts';
import { References } from './references.ts';
import { SeamTracker } from './seam-tracker.ts';
import { StyleSheet } from './style-sheet.ts';
import type { Tag } from './tag.ts';
import type { Visitor } from './walk.ts';

/** The state at one point of the walk. An element that changes none of it shares its parent's object. */
interface Context extends RunStyle {
  style: ComputedStyle;
  anchor: Anchor | null;
  /** The innermost landmark. */
  range: LandmarkRange | null;
  /** Where text goes that is not page text. `inert` is for `template`, whose elements are ignored too. */
  sink: 'title' | 'style' | 'json-ld' | 'nowhere' | 'inert' | null;
  inSvgOrMath: boolean;
  inNoscript: boolean;
}

const ROOT: Context = {
  ...PLAIN_RUN,
  style: DEFAULT_STYLE,
  anchor: null,
  range: null,
  sink: null,
  inSvgOrMath: false,
  inNoscript: false,
};

const MAX_RUNS_BEFORE_TITLE = 1000;
/** Two show that the page is a list. */
const MAX_DATE_LABELS = 4;
const PERMALINK_SIGN = /^\s*(?:[¶#§]|🔗)\s*$/u;

/** Collects everything about a page in one walk. */
export class PageVisitor implements Visitor {
  readonly runs = new RunList();
  readonly outline = new Outline();
  readonly metadata: Metadata;
  readonly sheet: StyleSheet;
  readonly references: References;
  /** A `style` element came after text that it may hide, so the page must be walked again. */
  hasLateStyles = false;
  /** The index of the first run in each element whose class or id calls it a title. */
  readonly namedRuns = new Set<number>();
  /** Pictures of a word such as 등록일. */
  readonly dateLabels: InlineImage[] = [];

  private readonly parents: Context[] = [];
  private context = ROOT;
  /** The element that was opened last, until it or another ends. */
  private leaf: Tag | null = null;
  private pending = '';
  private pendingSeams: Seam[] = [];
  private readonly seams = new SeamTracker();

  /** `chosen` holds the ordinals of the elements that the content selector matches. */
  constructor(
    agent: string,
    private readonly chosen: ReadonlySet<number> | null,
    private readonly knownStyles?: StyleSheet,
  ) {
    this.metadata = new Metadata(agent);
    this.sheet = knownStyles ?? new StyleSheet();
    this.references = new References(this.outline, this.metadata, this.sheet);
  }

  text(text: string): void {
    const kind = this.context.sink ? undefined : this.seams.text(text);
    if (kind) this.pendingSeams.push({ at: this.pending.length, kind });
    this.pending += text;
  }

  open(tag: Tag): void {
    const parent = this.context;
    this.parents.push(parent);
    const css = tag.kind.isVoid || tag.kind.nonText ? null : declarationsOf(tag, this.sheet);
    this.seams.open(tag, css);
    if (parent.sink === 'inert') return;
    if (tag.kind.block) this.endBlock();
    if (tag.kind.name === 'br') this.text(' ');
    const context = tag.kind.isVoid ? parent : this.contextIn(tag, css, parent);
    if (context !== parent) this.enter(context);
    if (tag.kind.name === 'img') this.addAlt(tag);
    else if (this.runs.runs.length < MAX_RUNS_BEFORE_TITLE && isNamedAsTitle(tag) && this.pending.trim() === '')
      this.namedRuns.add(this.runs.runs.length);
    if (tag.hasOtherAttributes) this.references.read(tag, context);
    this.leaf = tag;
  }

  close(kind: ElementKind): void {
    const { context } = this;
    const parent = this.parents.pop() ?? ROOT;
    if (kind.block && this.leaf && !context.sink)
      this.references.placeholders.readLeaf(this.leaf, this.pending, !context.hidden);
    if (kind.name === 'form') this.references.controls.endForm();
    this.leaf = null;
    this.seams.close(kind.name);
    if (context !== parent) this.enter(parent);
    if (kind.block) this.endBlock();
    if (context.range && context.range !== parent.range) this.outline.close(context.range);
  }

  /** Also call it after the walk, for text that stands outside every element. */
  endBlock(): void {
    this.flush();
    this.runs.endBlock();
    this.seams.endWord();
    if (this.context.anchor) this.context.anchor.text += ' ';
  }

  private enter(next: Context): void {
    const { anchor, heading, hidden, range, sink } = this.context;
    const isSameStyle = next.heading === heading && next.hidden === hidden;
    if (!isSameStyle || next.anchor !== anchor || next.range !== range || next.sink !== sink) this.flush();
    this.context = next;
  }

  private flush(): void {
    const { pending, pendingSeams, context } = this;
    if (pending === '') return;
    this.pending = '';
    if (pendingSeams.length > 0) this.pendingSeams = [];
    if (context.sink) return this.sendToSink(pending);
    const { anchor } = context;
    if (anchor && PERMALINK_SIGN.test(pending) && anchor.href.includes('#')) return;
    if (anchor && context.hidden !== 'concealed') anchor.text += pending;
    const run = this.runs.add(pending, context, pendingSeams);
    if (run) this.outline.addRun(run);
  }

  private addAlt(image: Tag): void {
    const { anchor, hidden } = this.context;
    if (!anchor) return this.addDateLabel(image.get('alt') ?? '');
    if (hidden === 'concealed') return;
    this.flush();
    anchor.text += ` ${image.get('alt') ?? ''} `;
  }

  private addDateLabel(alt: string): void {
    if (this.dateLabels.length >= MAX_DATE_LABELS || !isDateLabel(alt)) return;
    const at = this.pending.trim() === '' ? 0 : collapseSpace(this.pending).length;
    this.dateLabels.push({ run: this.runs.runs.length, at, alt });
  }

  private sendToSink(text: string): void {
    const { sink } = this.context;
    if (sink === 'title') this.metadata.set('title', text);
    if (sink === 'json-ld') this.metadata.readJsonLd(text);
    if (sink !== 'style' || this.knownStyles) return;
    const before = this.sheet.ruleCount;
    this.sheet.add(text);
    if (this.sheet.ruleCount > before && this.runs.runs.length > 0) this.hasLateStyles = true;
  }

  private contextIn(tag: Tag, css: Declarations | null, parent: Context): Context {
    const { kind } = tag;
    if (kind.name === 'style' && tag.tree !== 'page') this.sheet.incomplete = true;
    if (kind.nonText) return { ...parent, sink: sinkOf(tag, parent) };
    const style = computeStyle(tag, css, parent.style, this.sheet);
    const range = this.openLandmark(tag, parent.range);
    const href = kind.name === 'a' ? (tag.get('href') ?? tag.get('xlink:href')) : undefined;
    const isNoscript = kind.name === 'noscript';
    const isPlain = !kind.heading && !kind.foreign && !isNoscript;
    const { controls } = this.references;
    const link = href === undefined ? null : this.references.addAnchor(href, tag);
    const anchor = controls.mayBeControl(tag, href) ? controls.add(tag, link) : link;
    if (isPlain && style === parent.style && !range && !anchor) return parent;
    return {
      heading: kind.heading || parent.heading,
      link: parent.link || href !== undefined,
      hidden: style === parent.style ? parent.hidden : hiddenBy(style),
      style,
      // A link keeps the text of a button inside it.
      anchor: link ?? (parent.link ? parent.anchor : (anchor ?? parent.anchor)),
      range: range ?? parent.range,
      sink: parent.sink,
      inSvgOrMath: parent.inSvgOrMath || kind.foreign,
      inNoscript: parent.inNoscript || isNoscript,
    };
  }

  private openLandmark(tag: Tag, parent: LandmarkRange | null): LandmarkRange | null {
    const declared = this.chosen?.has(tag.ordinal) ? 'chosen' : declaredLandmark(tag);
    const guessed = !declared || declared === 'content' ? namedLandmark(tag) : undefined;
    const landmark = guessed ?? declared;
    // The `main` of a framed document would turn all the page around it into chrome.
    if (!landmark || (landmark === 'main' && tag.tree === 'srcdoc')) return null;
    this.flush();
    const inContent =
      parent !== null && (parent.inContent || parent.landmark === 'main' || parent.landmark === 'content');
    return this.outline.open(landmark, guessed !== undefined, inContent);
  }
}

function sinkOf(tag: Tag, parent: Context): Context['sink'] {
  const { name } = tag.kind;
  if (name === 'template') return 'inert';
  if (tag.tree !== 'page') return 'nowhere';
  if (name === 'title' && !parent.inSvgOrMath) return 'title';
  if (name === 'style' && /^(?:all|screen|)$/.test(tag.keyword('media'))) return 'style';
  return name === 'script' && tag.keyword('type') === 'application/ld+json' ? 'json-ld' : 'nowhere';
}
