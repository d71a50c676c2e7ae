import { elementKinds, type ElementKind } from './elements.ts';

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
  private readonly names: string[] = [];
  private readonly values: string[] = [];
  private count = 0;

  begin(kind: ElementKind): void {
    this.kind = kind;
    this.ordinal++;
    this.id = this.className = this.role = this.style = '';
    this.hasOtherAttributes = false;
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
    else this.hasOtherAttributes = true;
  }

  get(name: string): string | undefined {
    for (let index = 0; index < this.count; index++) if (this.names[index] === name) return this.values[index];
    return undefined;
  }

  /** For attributes whose values are keywords: trimmed, in lower case, and empty where absent. */
  keyword(name: string): string {
    return this.get(name)?.trim().toLowerCase() ?? '';
  }

  attributes(): Record<string, string> {
    const entries = this.names.slice(0, this.count).map((name, index) => [name, this.values[index] ?? ''] as const);
    return Object.fromEntries(entries.reverse());
  }
}
