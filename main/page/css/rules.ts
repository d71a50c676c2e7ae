import { tokenize, tokenTypes as Token } from 'css-tree/tokenizer';
import { LRUCache } from 'lru-cache';
import { MAX_STYLE_CHARS } from '../limits.ts';

/** Values by property, in lower case. Only the properties that decide whether text can be seen. */
export type Declarations = Partial<Record<string, string>>;

export interface CssRule {
  selectors: string[];
  declarations: Declarations;
  /** Inside another block such as `@media`, so it may not apply. */
  isNested: boolean;
}

const PROPERTIES = new Set(
  `display visibility opacity color background font-size position left right top margin-left margin-top text-indent
  width height max-height overflow clip clip-path transform transition animation text-shadow`.split(/\s+/),
);
const ALIASES = new Map(Object.entries({ 'background-color': 'background', font: 'font-size' }));
const MAX_VALUE_CHARS = 100;

/** Most sites put the same `style` elements on every page, and tokenizing them can take as long as the HTML does. */
const recentSheets = new LRUCache<string, CssRule[]>({
  max: 100,
  maxSize: MAX_STYLE_CHARS,
  memoMethod: readRules,
  sizeCalculation: (_, css) => css.length + 1,
});

export function parseRules(css: string): readonly CssRule[] {
  // The cache gets a copy, since V8 keeps the whole page in memory for as long as a slice of it lives.
  return recentSheets.get(css) ?? recentSheets.memo(structuredClone(css));
}

export function parseStyleAttribute(css: string): Declarations {
  const statements: string[] = [];
  forEachStatement(css, (text, end) => end !== '}' && statements.push(text));
  return toDeclarations(statements);
}

function readRules(css: string): CssRule[] {
  const rules: CssRule[] = [];
  const openBlocks: string[] = [];
  let statements: string[] = [];
  forEachStatement(css, (text, end) => {
    (end === '{' ? openBlocks : statements).push(text);
    const prelude = end === '}' && openBlocks.pop();
    if (prelude) {
      const selectors = prelude.split(',').map((selector) => selector.trim());
      rules.push({ selectors, declarations: toDeclarations(statements), isNested: openBlocks.length > 0 });
    }
    if (end !== ';') statements = [];
  });
  return rules.filter(({ declarations }) => Object.keys(declarations).length > 0);
}

/** Splits at `;`, `{` and `}`, and drops comments. css-tree's parser is slower, and recurses into nested blocks. */
function forEachStatement(css: string, visit: (text: string, end: string) => void): void {
  let text = '';
  let from = 0;
  tokenize(css, (type, start, end) => {
    const isEnd = type === Token.Semicolon || type === Token.LeftCurlyBracket || type === Token.RightCurlyBracket;
    if (!isEnd && type !== Token.Comment && type !== Token.CDO && type !== Token.CDC) return;
    text += css.slice(from, start);
    from = end;
    if (!isEnd) return;
    visit(text, css.charAt(start));
    text = '';
  });
  visit(text + css.slice(from), '');
}

function toDeclarations(statements: string[]): Declarations {
  const declarations: Declarations = {};
  for (const statement of statements) {
    const colon = statement.indexOf(':');
    const name = statement.slice(0, colon).trim().toLowerCase();
    const property = ALIASES.get(name) ?? name;
    if (!PROPERTIES.has(property)) continue;
    const value = statement.slice(colon + 1, colon + MAX_VALUE_CHARS).toLowerCase();
    declarations[property] = value.replace('!important', '').trim();
  }
  if (statements.some((statement) => /url\(|gradient\(/i.test(statement))) declarations.background = 'image';
  return declarations;
}
