import type { Outline, PageItem } from './outline.ts';
import type { Tag } from './tag.ts';

const MAX_PLACEHOLDERS = 200;
const CONTAINERS = new Set('div ul ol tbody section main table dl article'.split(' '));
const BLANK = /^\s*$/;
/** A quick test that rules out most texts. */
const LOADING_WORD = /oading|OADING|wait|불러|로[딩드]/;
const LOADING = /^\s*(?:loading|please wait|[^\n]{0,20}(?:불러오는|불러오고|로딩|로드) ?(?:중|있))[^\n]{0,25}\s*$/i;
const CONTENT_NAME =
  /comment|repl(?:y|ies)|review|(?:list|results?|posts|items|products|articles|feed|board)(?![a-z])/i;
const OTHER_NAME =
  /search|suggest|complete|error|message|count|icon|btn|button|form|nav|menu|pag|clear|line|toc|\bfa\b/i;
const LOADS_DATA = /\bfetch\s*\(|XMLHttpRequest|\$\.(?:ajax|get|getJSON|post)\b|\)\.load\(\s*['"]|\baxios\b|\bhx-get=/;

interface Placeholder extends PageItem {
  name: string;
  /** Its name or its text says that content belongs there. */
  isTelling: boolean;
  isShown: boolean;
}

/** Collects the empty elements that a script may be meant to fill: `<ul id="comments"></ul>`, or "Loading…". */
export class Placeholders {
  private readonly found: Placeholder[] = [];

  constructor(private readonly outline: Outline) {}

  /** For a block that has ended with no element inside it. */
  readLeaf({ kind, id, className }: Tag, text: string, isShown: boolean): void {
    if (this.found.length >= MAX_PLACEHOLDERS) return;
    const isLoading = text.length < 80 && LOADING_WORD.test(text) && LOADING.test(text);
    if (!isLoading && !(CONTAINERS.has(kind.name) && BLANK.test(text))) return;
    const names = `${id} ${className}`;
    const isTelling = isLoading || kind.name === 'tbody' || (CONTENT_NAME.test(names) && !OTHER_NAME.test(names));
    const name = (id || className || kind.name).replace(/\d+/g, '').slice(0, 60);
    if (isTelling || id || (className && !OTHER_NAME.test(className)))
      this.found.push(this.outline.add({ name, isTelling, isShown, chrome: false }));
  }

  /** Call these two once the outline has marked the chrome. */
  loadsContent(html: string): boolean {
    const waits = this.found.some(({ chrome, isShown, isTelling }) => !chrome && isShown && isTelling);
    return waits && (/<script\b[^<>]*\bsrc\b/i.test(html) || LOADS_DATA.test(html));
  }

  /** The names of all that could be filled. Pages of one kind have the same. */
  names(html: string): string[] {
    const names = this.found.filter(({ chrome, isTelling }) => !chrome || isTelling).map(({ name }) => name);
    return [...new Set(names), ...(LOADS_DATA.test(html) ? ['fetch'] : [])];
  }
}
