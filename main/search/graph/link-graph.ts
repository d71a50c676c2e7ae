import { take, type GraphPage, type LinkAnalysisStore, type Steps } from './storage.ts';

const STRETCH = 500;
const LONGEST_ALIAS_CHAIN = 10;

/** The crawl's links in typed arrays, by URL id. A link to a copy or a redirect counts for the page behind it. */
export class LinkGraph {
  readonly size: number;
  /** One past the highest id that is a page or has links. Beyond it lies what is only known, often the most by far. */
  extent = 1;
  readonly pages = new Map<number, GraphPage>();
  /** For each page, the URLs that stand for it. */
  readonly aliasesOf = new Map<number, number[]>();
  /** URLs whose links count for nothing: copies, blocked ones and, once it is found, spam. */
  readonly mute: Uint8Array;
  private readonly standsFor: Int32Array;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private links = new Int32Array(1024);
  private linkCount = 0;

  private constructor(lastId: number) {
    this.size = lastId + 1;
    this.mute = new Uint8Array(this.size);
    this.standsFor = new Int32Array(this.size);
    this.starts = new Int32Array(this.size);
    this.ends = new Int32Array(this.size);
  }

  static *read(store: LinkAnalysisStore, lastId: number): Steps<LinkGraph> {
    const graph = new LinkGraph(lastId);
    const hosts = new Map<string, string>();
    for (let first = 1; first <= lastId; first += STRETCH) {
      const stretch = yield* take(store.slice(first, Math.min(first + STRETCH - 1, lastId)));
      for (const page of stretch.pages) {
        // One string a host, and not one a page.
        page.host = hosts.get(page.host) ?? page.host;
        hosts.set(page.host, page.host);
        graph.pages.set(page.id, page);
        graph.extent = Math.max(graph.extent, page.id + 1);
      }
      for (const id of stretch.blocked) graph.mute[id] = 1;
      for (const { id, target } of stretch.aliases) if (!graph.pages.has(id)) graph.standsFor[id] = target;
      for (const { from, targets } of stretch.links) graph.addLinks(from, targets);
    }
    graph.resolveAliases();
    return graph;
  }

  resolve(id: number): number {
    return this.standsFor[id] || id;
  }

  eachLink(from: number, visit: (to: number, chrome: boolean) => void): void {
    const end = this.ends[from] ?? 0;
    for (let at = this.starts[from] ?? 0; at < end; at++) {
      const link = this.links[at] ?? 0;
      const to = this.resolve(link >> 1);
      if (to !== from && to < this.size) visit(to, (link & 1) === 1);
    }
  }

  /** Where a page's links lead, those in menus and footers aside. */
  contentTargets(from: number): number[] {
    const targets = new Set<number>();
    this.eachLink(from, (to, chrome) => chrome || targets.add(to));
    return [...targets];
  }

  private addLinks(from: number, targets: number[]): void {
    if (this.linkCount + targets.length > this.links.length) {
      const larger = new Int32Array(Math.ceil(1.5 * (this.linkCount + targets.length)));
      larger.set(this.links);
      this.links = larger;
    }
    this.links.set(targets, this.linkCount);
    this.extent = Math.max(this.extent, from + 1);
    this.starts[from] = this.linkCount;
    this.ends[from] = this.linkCount += targets.length;
  }

  private resolveAliases(): void {
    this.standsFor.forEach((target, id) => {
      if (target === 0) return;
      for (let hop = 0; hop < LONGEST_ALIAS_CHAIN; hop++) target = this.resolve(target);
      this.standsFor[id] = target;
      this.mute[id] = 1;
      const aliases = this.aliasesOf.get(target);
      if (aliases) aliases.push(id);
      else this.aliasesOf.set(target, [id]);
    });
  }
}
