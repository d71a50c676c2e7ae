import { MAX_STYLE_LENGTH } from '../limits.ts';
import type { Tag } from './tag.ts';

/** By property, in lower case. Only what bears on whether text can be seen. */
export type Declarations = Partial<Record<string, string>>;

interface StyleRule {
  /** All that an element must have: `div`, `.note`, `#top`. */
  parts: string[];
  specificity: number;
  order: number;
  declarations: Declarations;
}

const PROPERTIES = new Set(
  `display visibility opacity color background font-size position left right top margin-left margin-top text-indent
  width height max-height overflow clip clip-path transform transition animation text-shadow`.split(/\s+/),
);
const SAME_AS = new Map([
  ['background-color', 'background'],
  ['font', 'font-size'],
]);
const SIMPLE_SELECTOR = /^(?:[a-z][a-z\d]*)?(?:[.#][\w-]+){0,4}$/i;
/** With these, the work for one element is bounded however many rules and classes a page has. */
const MAX_RULES_A_NAME = 8;
const MAX_CLASSES = 16;
const MAX_VALUE_LENGTH = 100;

export function parseDeclarations(css: string): Declarations {
  const declarations: Declarations = {};
  for (const declaration of css.toLowerCase().split(';')) {
    const colon = declaration.indexOf(':');
    const name = declaration.slice(0, colon).trim();
    const property = SAME_AS.get(name) ?? name;
    const value = declaration.slice(colon + 1, colon + MAX_VALUE_LENGTH).replace('!important', '');
    if (PROPERTIES.has(property)) declarations[property] = value.trim();
  }
  if (/url\(|gradient\(/i.test(css)) declarations.background = 'image';
  return declarations;
}

/** The rules of a page's own style elements that select by name, class and id alone. */
export class StyleSheet {
  /** Rules that were not read, here or in a linked sheet, may colour or size any element with a class or id. */
  incomplete = false;
  private readonly rules = new Map<string, StyleRule[]>();
  private count = 0;
  private length = 0;

  get size(): number {
    return this.count;
  }

  add(source: string): void {
    this.length += source.length;
    if (this.length > MAX_STYLE_LENGTH || source.includes('@import')) this.incomplete = true;
    if (this.length > MAX_STYLE_LENGTH) return;
    const preludes: string[] = [];
    const css = source.replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, '');
    for (const [, text = '', brace] of css.matchAll(/([^{}]*)([{}]|$)/g)) {
      if (brace === '{') {
        preludes.push(text.slice(text.lastIndexOf(';') + 1));
      } else if (brace) {
        const selectors = preludes.pop();
        if (selectors) this.addRule(selectors, parseDeclarations(text), preludes.length > 0);
      }
    }
  }

  /** Null where no rule selects the element. */
  declarationsFor(tag: Tag): Declarations | null {
    if (this.count === 0) return null;
    const names = [tag.kind.name];
    if (tag.id) names.push(`#${tag.id}`);
    if (tag.className) for (const name of tag.className.split(/\s+/, MAX_CLASSES)) names.push(`.${name}`);
    const matching: StyleRule[] = [];
    for (const name of names) {
      for (const rule of this.rules.get(name) ?? []) {
        if (rule.parts.every((part) => names.includes(part))) matching.push(rule);
      }
    }
    if (matching.length <= 1) return matching[0]?.declarations ?? null;
    matching.sort((one, other) => one.specificity - other.specificity || one.order - other.order);
    return Object.assign({}, ...matching.map((rule) => rule.declarations)) as Declarations;
  }

  private addRule(selectors: string, declarations: Declarations, isConditional: boolean): void {
    if (Object.keys(declarations).length === 0) return;
    for (const selector of selectors.split(',').map((text) => text.trim())) {
      const parts = !isConditional && SIMPLE_SELECTOR.test(selector) ? selector.match(/[.#]?[\w-]+/g) : null;
      const isKept = parts !== null && this.keep(parts, declarations);
      const paints = declarations.background ?? declarations.color;
      if (!isKept && paints && !/:(?:hover|focus|active|visited)/.test(selector)) this.incomplete = true;
    }
  }

  private keep(written: string[], declarations: Declarations): boolean {
    const parts = written.map((part) => (/^[.#]/.test(part) ? part : part.toLowerCase()));
    const name = parts.at(-1) ?? '';
    const rules = this.rules.get(name) ?? [];
    if (rules.length >= MAX_RULES_A_NAME) return false;
    const specificity = parts.reduce((sum, part) => sum + (part[0] === '#' ? 100 : part[0] === '.' ? 10 : 1), 0);
    this.rules.set(name, [...rules, { parts, specificity, order: this.count++, declarations }]);
    return true;
  }
}
