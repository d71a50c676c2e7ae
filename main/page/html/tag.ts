import { elementKinds, type ElementKind } from './elements.ts';

const SCRIPT_ATTRIBUTE = /^(?:onclick$|data-)/;

/** A start tag. One object is reused for a whole walk, so a visitor must not keep it. */
export class Tag {
  kind = elementKinds.at('html');
  /** Its position among the document's elements, the same in every walk. */
  ordinal = 0;
  /** A shadow root and the `srcdoc` of a frame are shown as part of the page, but have their own styles and head. */
  tree: 'page' | 'shadow' | 'srcdoc' = 'page';
  // Fields of their own, since they are read for every element.
  id = '';
  className = '';
  role = '';
  style = '';
  /** It has an attribute besides those four. */
  hasOtherAttributes = false;
  /** It has `onclick`, or one such as `data-href` or `data-id`. */
  hasScriptAttribute = false;
  private readonly names: string[] = [];
  private readonly values: string[] = [];
  private count = 0;

  begin(kind: ElementKind): void {
    this.kind = kind;
    this.ordinal++;
    this.id = this.className = this.role = this.style = '';
    this.hasOtherAttributes = this.hasScriptAttribute = false;
    this.count = 0;
  }

  /** Of two attributes with one name, the first counts. */
  set(name: string, value: string): void {
    this.names[this.count] = name;
    this.values[this.count++] = value;
    if (name === 'class') this.className ||= value;
    else if (name === 'id') this.id ||= value;
    else if (name === 'role') this.role ||= value.trim().toLowerCase();
    else if (name === 'style') this.style ||= value;
    else {
      this.hasOtherAttributes = true;
      if (name.length > 6 && SCRIPT_ATTRIBUTE.test(name)) this.hasScriptAttribute = true;
    }
  }

  get(name: string): string | undefined {
    for (let index = 0; index < this.count; index++) if (this.names[index] === name) return this.values[index];
    return undefined;
  }

  /** For attributes whose values are keywords: trimmed, in lower case, and empty where absent. */
  keyword(name: string): string {
    return this.get(name)?.trim().toLowerCase() ?? '';
  }

  valuesOf(isWanted: (name: string) => boolean): string[] {
    return this.values.filter((_, index) => index < this.count && isWanted(this.names[index] ?? ''));
  }

  attributesAmong(wanted: ReadonlySet<string>): Partial<Record<string, string>> {
    const found: Partial<Record<string, string>> = {};
    for (let index = 0; index < this.count; index++) {
      const name = this.names[index] ?? '';
      if (wanted.has(name)) found[name] ??= this.values[index];
    }
    return found;
  }

  attributes(): Record<string, string> {
    const entries = this.names.slice(0, this.count).map((name, index) => [name, this.values[index] ?? ''] as const);
    return Object.fromEntries(entries.reverse());
  }
}
