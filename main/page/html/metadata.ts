import { toDate } from '../dates.ts';
import { addDirectives, isAddressedTo, noDirectives } from '../directives.ts';
import { MAX_BASE_CHARS } from '../limits.ts';
import { refreshTarget } from '../links.ts';
import { toField, toLanguage } from '../text.ts';
import type { LabelledDates } from './labelled-date.ts';
import type { Tag } from './tag.ts';

/** Best first: when it was published, then when it was changed. */
const PUBLISHED =
  `article:published_time datepublished dc.date.issued dcterms.issued citation_publication_date citation_date
  pubdate publishdate publish_date dcterms.created dc.date.created dcterms.date dc.date date`.split(/\s+/);
const MODIFIED = ['article:modified_time', 'datemodified', 'dcterms.modified', 'og:updated_time', 'last-modified'];
const OTHERS = ['title', 'og:title', 'description', 'og:description', 'keywords', 'lang', 'content-language'];
const WANTED = new Set([...PUBLISHED, ...MODIFIED, ...OTHERS]);

/** What a page says about itself. Where it gives a value twice, the first counts. */
export class Metadata {
  readonly directives = noDirectives();
  base: string | undefined;
  canonical: string | undefined;
  /** The `content` of its first meta refresh. */
  refresh: string | undefined;
  private readonly values = new Map<string, string>();

  constructor(private readonly agent: string) {}

  set(name: string, value: string | undefined): void {
    if (value?.trim() && WANTED.has(name) && !this.values.has(name)) this.values.set(name, value);
  }

  readBase(tag: Tag): void {
    const href = tag.get('href');
    if (href !== undefined && href.length <= MAX_BASE_CHARS) this.base ??= href;
  }

  /** Returns the target URL if the tag is a meta refresh. */
  readMeta(tag: Tag): string | null {
    const content = tag.get('content') ?? '';
    const header = tag.keyword('http-equiv');
    for (const name of [tag.keyword('name'), tag.keyword('property'), tag.keyword('itemprop'), header]) {
      if (isAddressedTo(this.agent, name) || name === 'x-robots-tag')
        addDirectives(this.directives, content, this.agent);
      else this.set(name, content);
    }
    if (header !== 'refresh') return null;
    this.refresh ??= content;
    return refreshTarget(content);
  }

  /** Searched rather than parsed: much JSON-LD in the wild is not valid JSON. */
  readJsonLd(json: string): void {
    for (const [, name = '', date] of json.matchAll(/"(datePublished|dateModified)"\s*:\s*"([^"]{8,64})"/g)) {
      this.set(name.toLowerCase(), date?.replaceAll('\\/', '/'));
    }
  }

  field(...names: string[]): string {
    return toField(names.map((name) => this.values.get(name)).find(Boolean) ?? '');
  }

  get language(): string | null {
    return toLanguage(this.values.get('lang')) ?? toLanguage(this.values.get('content-language'));
  }

  /** `shown` is the first `time` element in the page's content. */
  date(shown: string | undefined, { published, modified }: LabelledDates): string | null {
    const valueOf = (name: string): string | undefined => this.values.get(name);
    for (const written of [...PUBLISHED.map(valueOf), published, shown, ...MODIFIED.map(valueOf), modified]) {
      const date = written && toDate(written);
      if (date) return date;
    }
    return null;
  }
}
