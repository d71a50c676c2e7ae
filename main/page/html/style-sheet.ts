import { parseRules, parseStyleAttribute, type CssRule, type Declarations } from '../css/rules.ts';
import { MAX_STYLE_CHARS } from '../limits.ts';
import type { Tag } from './tag.ts';

interface StyleRule {
  /** All that an element must have: `div`, `.note`, `#top`. */
  parts: string[];
  specificity: number;
  order: number;
  declarations: Declarations;
}

const SIMPLE_SELECTOR = /^(?:[a-z][a-z\d]*)?(?:[.#][\w-]+){0,4}$/i;
/** These two bound the work for one element, however many rules and classes a page has. */
const MAX_RULES_PER_NAME = 8;
const MAX_CLASSES = 16;

/** The rules of a page's own style elements that select by name, class and id alone. */
export class StyleSheet {
  /** Some rules were not read, as in a linked sheet, so an element with a class or id may have any colour or size. */
  incomplete = false;
  ruleCount = 0;
  private readonly rules = new Map<string, StyleRule[]>();
  private readonly attributes = new Map<string, Declarations>();
  private length = 0;

  add(source: string): void {
    this.length += source.length;
    if (this.length > MAX_STYLE_CHARS || source.includes('@import')) this.incomplete = true;
    if (this.length <= MAX_STYLE_CHARS) for (const rule of parseRules(source)) this.addRule(rule);
  }

  /** Cached for the page, since generated HTML repeats one `style` attribute on thousands of cells. */
  parseAttribute(style: string): Declarations {
    let declarations = this.attributes.get(style);
    if (!declarations) this.attributes.set(style, (declarations = parseStyleAttribute(style)));
    return declarations;
  }

  /** Null where no rule selects the element. */
  declarationsFor(tag: Tag): Declarations | null {
    if (this.ruleCount === 0) return null;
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

  private addRule({ selectors, declarations, isNested }: CssRule): void {
    for (const selector of selectors) {
      const parts = !isNested && SIMPLE_SELECTOR.test(selector) ? selector.match(/[.#]?[\w-]+/g) : null;
      const isKept = parts !== null && this.keep(parts, declarations);
      const setsColour = declarations.background ?? declarations.color;
      if (!isKept && setsColour && !/:(?:hover|focus|active|visited)/.test(selector)) this.incomplete = true;
    }
  }

  private keep(written: string[], declarations: Declarations): boolean {
    const parts = written.map((part) => (/^[.#]/.test(part) ? part : part.toLowerCase()));
    const name = parts.at(-1) ?? '';
    const rules = this.rules.get(name) ?? [];
    if (rules.length >= MAX_RULES_PER_NAME) return false;
    const specificity = parts.reduce((sum, part) => sum + (part[0] === '#' ? 100 : part[0] === '.' ? 10 : 1), 0);
    this.rules.set(name, [...rules, { parts, specificity, order: this.ruleCount++, declarations }]);
    return true;
  }
}
