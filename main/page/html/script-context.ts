import type { ScriptContext } from '../page.ts';
import type { Tag } from './tag.ts';
import { walk, type Visitor } from './walk.ts';

const MAX_SOURCE_CHARS = 512 * 1024;
const MAX_FIELDS = 2000;

/** Collects the values that a form would send, and the text from which a handler may take others. */
class ContextVisitor implements Visitor {
  readonly fields = new Map<string, string>();
  source = '';
  private inScript = false;
  private select: string | undefined;

  open(tag: Tag): void {
    const { name } = tag.kind;
    const value = tag.get('value');
    this.inScript = name === 'script';
    if (name === 'form') this.note(`action=${(tag.get('action') ?? '').replace(/;jsessionid=[^?]*/i, '')}`);
    else if (name === 'textarea') this.set(tag.get('name'), '');
    else if (name === 'select') this.select = tag.get('name');
    else if (name === 'option' && this.select !== undefined) {
      if (!this.fields.has(this.select) || tag.get('selected') !== undefined) this.fields.set(this.select, value ?? '');
    } else if (name === 'input') {
      const isUnchecked = /^(?:radio|checkbox)$/.test(tag.keyword('type')) && tag.get('checked') === undefined;
      if (!isUnchecked) this.set(tag.get('name') ?? tag.id, value ?? '');
    }
  }

  text(text: string): void {
    if (this.inScript) this.note(text);
  }

  close(): void {
    this.inScript = false;
  }

  private set(name: string | undefined, value: string): void {
    if (!name || this.fields.size >= MAX_FIELDS) return;
    if (!this.fields.get(name)) this.fields.set(name, value);
    else if (this.fields.get(name) !== value) this.note(`${name}=${value}`);
  }

  private note(text: string): void {
    if (this.source.length < MAX_SOURCE_CHARS) this.source += `${text.slice(0, MAX_SOURCE_CHARS)}\n`;
  }
}

/** A second walk, made only for a page whose script links may be followed. */
export function scriptContextOf(html: string, xhtml: boolean): Pick<ScriptContext, 'fields' | 'source'> {
  const visitor = new ContextVisitor();
  walk(html, visitor, xhtml);
  return { fields: visitor.fields, source: visitor.source };
}
