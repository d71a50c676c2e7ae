import type { SearchAnswer } from '../../../shared/search.ts';

const MAX_FACET_VALUES = 50;

/** Boxed, so that counting a page costs one look-up and not two. */
type Counts = Map<string, { count: number }>;

function increment(counts: Counts, value: string, step: number): void {
  const entry = counts.get(value);
  if (entry) entry.count += step;
  else counts.set(value, { count: step });
}

function list(counts: Counts): SearchAnswer['hosts'] {
  return [...counts]
    .filter(([, { count }]) => count > 0)
    .sort(([a, one], [b, other]) => other.count - one.count || (a < b ? -1 : 1))
    .slice(0, MAX_FACET_VALUES)
    .map(([value, { count }]) => ({ value, count }));
}

/** Counts results. Each facet is counted without its own choice, so that the other choices stay on offer. */
export class Facets {
  total = 0;
  private readonly hosts: Counts = new Map();
  private readonly languages: Counts = new Map();

  constructor(
    readonly host: string | undefined,
    private readonly language: string | null,
  ) {}

  /** Counts a page, and says whether it has the chosen host and language. */
  add(host: string, language: string | null, step = 1): boolean {
    const onHost = this.host === undefined || host === this.host;
    const inLanguage = this.language === null || language === this.language;
    if (inLanguage) increment(this.hosts, host, step);
    if (onHost && language) increment(this.languages, language, step);
    if (onHost && inLanguage) this.total += step;
    return onHost && inLanguage;
  }

  remove(host: string, language: string | null): void {
    this.add(host, language, -1);
  }

  summary(): Pick<SearchAnswer, 'total' | 'hosts' | 'languages'> {
    return { total: this.total, hosts: list(this.hosts), languages: list(this.languages) };
  }
}
