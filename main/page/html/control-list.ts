import { MAX_CONTROLS } from '../limits.ts';
import type { Anchor } from '../links.ts';
import { onlyShows } from '../script/acting.ts';
import { isDeadHref, isIdAttribute, looksLikeAddress, type Control } from '../script/controls.ts';
import { codeOfHref, readHandler } from '../script/handler.ts';
import type { Outline } from './outline.ts';
import type { Tag } from './tag.ts';

const [SPACE, LETTER_J] = [0x20, 0x6a];
const ADDRESS_ATTRIBUTES = ['data-href', 'data-url', 'data-link'];
/** On these, such an attribute is for a widget to load or to share, or stands beside an address of their own. */
const NOT_LINKS = /^(?:img|script|link|meta|iframe|video|audio|source|form|input|select|body|html)$/;
const CHOSEN_VALUE =
  /(?:this\.)?options\[(?:this\.)?selectedIndex\]\.value|this\.value|\$\(this\)\.val\(\)|(?<![\w.])value\b/g;

/** Its label is the text of `anchor`, which is known once the element has ended. */
export interface FoundControl extends Omit<Control, 'label' | 'nofollow'> {
  anchor: Anchor;
  /** The label of one that has no text. */
  title: string;
  /** From an attribute such as `data-href`, or an option of a jump menu. */
  address?: string;
}

/** Collects the elements that may be links by way of a script. */
export class ControlList {
  readonly found: FoundControl[] = [];
  /** Buttons and dead links that say nothing of what they do. Only a listener could know. */
  readonly bare: Pick<FoundControl, 'anchor' | 'title' | 'className'>[] = [];
  /** The open form, while it has only hidden fields. eGovFrame makes one for each row of a board. */
  private form: { action: string; values: string[] } | null = null;
  private onchange = '';

  constructor(private readonly outline: Outline) {}

  /** Most elements are none, and this must be quick for those. */
  mayBeControl(tag: Tag, href: string | undefined): boolean {
    if (tag.hasScriptAttribute || tag.kind.name === 'button') return true;
    if (href === undefined) return false;
    const first = href.charCodeAt(0);
    return href.length < 2 || ((first <= SPACE || (first | SPACE) === LETTER_J) && isDeadHref(href));
  }

  /** Returns the anchor that collects its text: `own`, if it is a link. */
  add(tag: Tag, own: Anchor | null): Anchor | null {
    const { name } = tag.kind;
    const onclick = tag.get('onclick') ?? '';
    const isButton = name === 'button' || name === 'input';
    const href = name === 'a' || name === 'area' ? (tag.get('href') ?? null) : null;
    const address = NOT_LINKS.test(name) || !isDeadHref(href) ? undefined : addressIn(tag);
    const mayListen = name === 'button' || (name === 'a' && isDeadHref(href));
    const form = isButton && this.form && /^(?:submit|image|)$/.test(tag.keyword('type')) ? this.form : null;
    if (!onclick && !address && !mayListen && !form) return own;
    const data = form ? [...form.values] : tag.hasScriptAttribute ? tag.valuesOf(isIdAttribute) : [];
    if (onclick || address || data.length > 0 || codeOfHref(href) !== '')
      return this.push(tag, own, { onclick, href, data, address, form: form?.action ?? null }) ?? own;
    if (this.bare.length >= MAX_CONTROLS) return own;
    const anchor = own ?? this.newAnchor();
    this.bare.push({ anchor, title: titleOf(tag), className: tag.className });
    return anchor;
  }

  /** For `form`, `input`, `select` and `option`. */
  readField(tag: Tag): void {
    const { name } = tag.kind;
    const value = tag.get('value') ?? '';
    if (name === 'form') {
      const action = tag.get('action') ?? '';
      this.form = onlyShows(action) ? { action, values: [] } : null;
    } else if (name === 'select') {
      this.onchange = tag.get('onchange') ?? '';
      this.form = null;
    } else if (name === 'option') this.readOption(tag, value);
    else if (tag.keyword('type') === 'hidden') this.form?.values.push(value);
    else if (/^(?:submit|image|button)$/.test(tag.keyword('type'))) this.add(tag, null);
    else this.form = null;
  }

  endForm(): void {
    this.form = null;
  }

  private readOption(tag: Tag, value: string): void {
    if (value.trim() === '' || value.startsWith('#')) return;
    const code = this.onchange.replace(CHOSEN_VALUE, () => JSON.stringify(value));
    // Without a handler, `/` or `./a` may be the value of a setting. A menu with a "Go" button has whole addresses.
    const isAddress =
      looksLikeAddress(value) && (code !== '' || /^https?:|\.(?:s?html?|php|aspx?|jsp|do)\b/.test(value));
    const address = (code !== this.onchange && readHandler(code).targets[0]) || (isAddress ? value : undefined);
    if (address) this.push(tag, null, { onclick: '', href: null, data: [], form: null, address });
  }

  private push(
    tag: Tag,
    own: Anchor | null,
    found: Pick<FoundControl, 'onclick' | 'href' | 'data' | 'form' | 'address'>,
  ): Anchor | null {
    if (this.found.length >= MAX_CONTROLS) return null;
    const { onclick, href, data, form, address } = found;
    const { id, className, kind } = tag;
    const anchor = own ?? this.newAnchor();
    this.found.push({ tag: kind.name, onclick, href, data, form, address, id, className, anchor, title: titleOf(tag) });
    return anchor;
  }

  private newAnchor(): Anchor {
    return this.outline.add({ href: '', text: '', nofollow: false, chrome: false });
  }
}

function titleOf(tag: Tag): string {
  const shown = tag.kind.name === 'input' ? tag.get('value') : undefined;
  return shown ?? tag.get('aria-label') ?? tag.get('alt') ?? tag.get('title') ?? '';
}

function addressIn(tag: Tag): string | undefined {
  // Facebook's widgets name the page to be liked so.
  if (/\bfb-|share|sns/i.test(tag.className)) return undefined;
  for (const name of ADDRESS_ATTRIBUTES) {
    const value = tag.get(name)?.trim();
    if (value && !/[{}]/.test(value) && (looksLikeAddress(value) || (name === 'data-href' && !isDeadHref(value))))
      return value;
  }
  return undefined;
}
