import { decodeHTMLAttribute } from 'entities/decode';
import { escapeAttribute } from 'entities/escape';
import { Tokenizer } from 'htmlparser2';
import { applyEdits, type Edit } from './reference.ts';

interface Attribute {
  name: string;
  start: number;
  end: number;
  /** With its character references, as written. */
  raw: string;
}

const HAS_CODE = /^(?:script|style)$/;
const FOREIGN = /^(?:svg|math)$/;
const quoted = (value: string): string => `"${escapeAttribute(value).replaceAll('<', '&lt;')}"`;

/** A start tag that can be changed in place. Names are in lower case. */
export class EditableTag {
  readonly attributes: Attribute[] = [];
  /** Where the start tag, the content of a script or a style, and its end tag end. */
  end = 0;
  contentEnd = 0;
  elementEnd = 0;
  private changed: Map<string, string | null> | undefined;
  private newContent: string | undefined;
  private isRemoved = false;
  private before = '';
  private after = '';

  constructor(
    private readonly html: string,
    readonly name: string,
    readonly start: number,
  ) {}

  /** Of two attributes with one name, the first counts. */
  get(name: string): string | undefined {
    if (this.changed?.has(name)) return this.changed.get(name) ?? undefined;
    const raw = this.attributes.find((attribute) => attribute.name === name)?.raw;
    return raw?.includes('&') ? decodeHTMLAttribute(raw) : raw;
  }

  keyword(name: string): string {
    return this.get(name)?.trim().toLowerCase() ?? '';
  }

  /** Null removes the attribute. */
  set(name: string, value: string | null): void {
    if (value !== (this.get(name) ?? null)) (this.changed ??= new Map()).set(name, value);
  }

  /** The text of a `script` or a `style`. Empty for other elements. */
  get content(): string {
    return this.newContent ?? this.html.slice(this.end, this.contentEnd);
  }

  set content(text: string) {
    if (text !== this.content) this.newContent = text;
  }

  /** Removes the start tag, and for a `script` or a `style` the whole element. */
  remove(): void {
    this.isRemoved = true;
  }

  /** Adds markup just before or after the start tag. */
  insert(where: 'before' | 'after', html: string): void {
    this[where] += html;
  }

  addEditsTo(edits: Edit[]): void {
    const { start, end, before, after } = this;
    if (this.isRemoved) return void edits.push({ start, end: this.elementEnd, text: before + after });
    if (before) edits.push({ start, end: start, text: before });
    for (const [name, value] of this.changed ?? []) {
      const text = value === null ? '' : `${name}=${quoted(value)}`;
      const written = this.attributes.filter((attribute) => attribute.name === name);
      const afterName = start + 1 + this.name.length;
      if (written.length === 0 && text) edits.push({ start: afterName, end: afterName, text: ` ${text}` });
      for (const [index, at] of written.entries())
        edits.push({ start: at.start, end: at.end, text: index ? '' : text });
    }
    if (after) edits.push({ start: end, end, text: after });
    if (this.newContent !== undefined) edits.push({ start: end, end: this.contentEnd, text: this.newContent });
  }
}

/** Shows `visit` each start tag in document order. What it does not change stays character for character. */
export function editTags(html: string, visit: (tag: EditableTag) => void, xhtml = false): string {
  const edits: Edit[] = [];
  let tag = new EditableTag(html, '', 0);
  let attribute: Attribute = { name: '', start: 0, end: 0, raw: '' };
  let code: EditableTag | undefined;
  let foreign = 0;
  const finish = (finished: EditableTag): void => {
    visit(finished);
    finished.addEditsTo(edits);
  };
  const endCode = (contentEnd: number, elementEnd: number): void => {
    if (code) finish(Object.assign(code, { contentEnd, elementEnd }));
    code = undefined;
  };
  const open = (last: number, isClosed: boolean): void => {
    endCode(tag.start, tag.start);
    tag.end = tag.contentEnd = tag.elementEnd = last + 1;
    if (!isClosed && FOREIGN.test(tag.name)) foreign++;
    if (!isClosed && HAS_CODE.test(tag.name)) code = tag;
    else finish(tag);
  };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: xhtml, decodeEntities: false },
    {
      onopentagname: (start, end) => (tag = new EditableTag(html, html.slice(start, end).toLowerCase(), start - 1)),
      onattribname: (start, end) => (attribute = { name: html.slice(start, end).toLowerCase(), start, end, raw: '' }),
      onattribdata: (start, end) => (attribute.raw += html.slice(start, end)),
      onattribend(_quote, end) {
        attribute.end = Math.max(attribute.end, end);
        tag.attributes.push(attribute);
      },
      onopentagend: (last) => open(last, false),
      onselfclosingtag: (last) => open(last, xhtml || foreign > 0 || FOREIGN.test(tag.name)),
      onclosetag(start, end) {
        if (code) endCode(start - '</'.length, html.indexOf('>', end) + 1 || html.length);
        else if (foreign > 0 && FOREIGN.test(html.slice(start, end).toLowerCase())) foreign--;
      },
      onend: () => endCode(html.length, html.length),
      isInForeignContext: () => foreign > 0,
      ontext: ignore,
      ontextentity: ignore,
      onattribentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return applyEdits(html, edits);
}
