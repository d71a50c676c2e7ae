import { toDate } from '../dates.ts';
import { addDirectives, isAddressedTo, noDirectives } from '../directives.ts';
import { MAX_BASE_LENGTH } from '../limits.ts';
import { refreshTarget } from '../links.ts';
import { toField, toLanguage } from '../text.ts';
import type { Tag } from './tag.ts';

/** Best first: when it was published, then when it was changed. */
const PUBLISHED =
  `article:published_time datepublished dc.date.issued dcterms.issued citation_publication_date citation_date
  pubdate publishdate publish_date dcterms.created dc.date.created dcterms.date dc.date date`.split(/\s+/);
const MODIFIED = ['article:modified_time', 'datemodified', 'dcterms.modified', 'og:updated_time', 'last-modified'];
const OTHERS = ['title', 'og:title', 'description', 'og:description', 'keywords', 'lang', 'content-language'];
const WANTED = new Set([...PUBLISHED, ...MODIFIED, ...OTHERS]);

/** What a page says about itself. Of two statements of one thing, the first counts. */
export class Metadata {
  readonly directives = noDirectives();
  base: string | undefined;
  canonical: string | undefined;
  private readonly stated = new Map<string, string>();

  constructor(private readonly agent: string) {}

  state(name: string, value: string | undefined): void {
    if (value?.trim() && WANTED.has(name) && !this.stated.has(name)) this.stated.set(name, value);
  }

  readBase(tag: Tag): void {
    const href = tag.get('href');
    if (href !== undefined && href.length <= MAX_BASE_LENGTH) this.base ??= href;
  }

  /** Returns the target where it is a meta refresh. */
  readMeta(tag: Tag): string | null {
    const content = tag.get('content') ?? '';
    const header = tag.keyword('http-equiv');
    for (const name of [tag.keyword('name'), tag.keyword('property'), tag.keyword('itemprop'), header]) {
      if (isAddressedTo(this.agent, name) || name === 'x-robots-tag')
        addDirectives(this.directives, content, this.agent);
      else this.state(name, content);
    }
    return header === 'refresh' ? refreshTarget(content) : null;
  }

  /** Searched rather than parsed: much JSON-LD in the wild is not valid JSON. */
  readJsonLd(json: string): void {
    for (const [, name = '', date] of json.matchAll(/"(datePublished|dateModified)"\s*:\s*"([^"]{8,64})"/g)) {
      this.state(name.toLowerCase(), date?.replaceAll('\\/', '/'));
    }
  }

  field(...names: string[]): string {
    return toField(names.map((name) => this.stated.get(name)).find(Boolean) ?? '');
  }

  get language(): string | null {
    return toLanguage(this.stated.get('lang')) ?? toLanguage(this.stated.get('content-language'));
  }

  /** `shown` is the date that the page's content displays. */
  date(shown: string | undefined): string | null {
    const statedAs = (name: string): string | undefined => this.stated.get(name);
    for (const written of [...PUBLISHED.map(statedAs), shown, ...MODIFIED.map(statedAs)]) {
      const date = written && toDate(written);
      if (date) return date;
    }
    return null;
  }
}
