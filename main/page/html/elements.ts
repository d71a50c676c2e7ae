import { NameTable } from './names.ts';

/** What the parser knows of an HTML element by its name alone. */
export interface ElementKind {
  name: string;
  /** Its start and end tags each end a block of text. */
  block: boolean;
  /** It has no end tag. */
  isVoid: boolean;
  /** Its content is not the page's text, as with `script` or `select`. */
  nonText: boolean;
  /** 1 to 6, else 0. */
  heading: number;
  /** An end tag inside it closes nothing outside it: `</div>` in a `td` is ignored. Table tags are the exception. */
  scopeBoundary: boolean;
  tablePart: boolean;
  /** `svg` and `math`, within which any element may close itself. */
  foreign: boolean;
  /** Entities such as `&amp;` are not decoded inside it. */
  raw: boolean;
  endsParagraph: boolean;
  /** Its start tag closes an open one of `names`, but not across one of `within`: `li` closes `li` of the same `ul`. */
  ends: { names: Set<string>; within: Set<string> } | null;
}

const setOf = (names: string): Set<string> => new Set(names.split(/\s+/));

const ENDS_PARAGRAPH = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp`;
const TABLE_PARTS = 'table caption tbody thead tfoot tr td th';
const SCOPE_BOUNDARIES = 'table caption td th template';
const OTHER_INLINE = `a abbr b big cite code dfn em font i kbd label mark math q s samp small span strong sub sup svg time tt
  u var`;

const endsParagraph = setOf(ENDS_PARAGRAPH);
const tableParts = setOf(TABLE_PARTS);
const scopeBoundaries = setOf(SCOPE_BOUNDARIES);
const blocks = setOf(`${ENDS_PARAGRAPH} ${TABLE_PARTS} html body legend button select textarea`);
const voids = setOf('area base basefont br col embed frame hr img input keygen link meta param source track wbr');
const raw = setOf('script style xmp iframe noembed noframes plaintext');
const nonText = setOf(`script style title template textarea select datalist iframe noembed noframes desc metadata
  annotation rp rt`);

const ending = (names: string, within: string): ElementKind['ends'] => ({ names: setOf(names), within: setOf(within) });
const cell = ending('td th', 'tr table');
const tableSection = ending('tbody thead tfoot', 'table');
const definition = ending('dd dt', `dl ${SCOPE_BOUNDARIES}`);
const ruby = ending('rp rt', 'ruby');
const impliedEnds = new Map(
  Object.entries({
    a: ending('a', SCOPE_BOUNDARIES),
    li: ending('li', `ul ol menu dir nav aside ${SCOPE_BOUNDARIES}`),
    tr: ending('tr', 'table tbody thead tfoot'),
    td: cell,
    th: cell,
    tbody: tableSection,
    thead: tableSection,
    tfoot: tableSection,
    dd: definition,
    dt: definition,
    rp: ruby,
    rt: ruby,
    option: ending('option', 'select datalist'),
  }),
);

const names = [...blocks, ...voids, ...nonText, ...impliedEnds.keys(), ...setOf(OTHER_INLINE)];

export const elementKinds = new NameTable<ElementKind>(names, (name) => ({
  name,
  block: blocks.has(name),
  isVoid: voids.has(name),
  nonText: nonText.has(name),
  heading: /^h[1-6]$/.test(name) ? Number(name[1]) : 0,
  scopeBoundary: scopeBoundaries.has(name),
  tablePart: tableParts.has(name),
  foreign: name === 'svg' || name === 'math',
  raw: raw.has(name),
  endsParagraph: endsParagraph.has(name),
  ends: impliedEnds.get(name) ?? null,
}));

/** A `template` that declares a shadow root, and an `iframe` with `srcdoc`. Their content is shown. */
export const SHADOW_ROOT: ElementKind = { ...elementKinds.at('template'), block: true, nonText: false };
export const SRCDOC_FRAME: ElementKind = { ...elementKinds.at('iframe'), block: true, nonText: false };
