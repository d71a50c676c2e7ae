import { withCapacity } from '../index/typed-arrays.ts';
import { awaited, IDS_PER_STEP, type GraphPage, type LinkAnalysisStore, type Steps } from './storage.ts';

const IDS_PER_SLICE = 500;
/** It ends the walk through a redirect loop. */
const MAX_ALIAS_HOPS = 10;

/** The crawl's links in typed arrays, by URL id. A link to a copy or a redirect counts for the page behind it. */
export class LinkGraph {
  readonly size: number;
  /** One past the highest id that is a page or has links. The URLs beyond it, often the majority, are not fetched yet. */
  extent = 1;
  readonly pages = new Map<number, GraphPage>();
  /** For each page, its copies and the URLs that redirect to it. */
  readonly aliasesOf = new Map<number, number[]>();
  /** URLs whose links count for nothing: copies, blocked ones and, once it is found, spam. */
  readonly ignored: Uint8Array;
  private readonly canonical: Int32Array;
  /** Each URL's range in `links`, whose entries are encoded as in `GraphSlice`. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private links = new Int32Array(1024);
  private linkCount = 0;

  private constructor(lastId: number) {
    this.size = lastId + 1;
    this.ignored = new Uint8Array(this.size);
    this.canonical = new Int32Array(this.size);
    this.starts = new Int32Array(this.size);
    this.ends = new Int32Array(this.size);
  }

  static *read(store: LinkAnalysisStore, lastId: number): Steps<LinkGraph> {
    const graph = new LinkGraph(lastId);
    const hosts = new Map<string, string>();
    for (let first = 1; first <= lastId; first += IDS_PER_SLICE) {
      const slice = yield* awaited(store.slice(first, Math.min(first + IDS_PER_SLICE - 1, lastId)));
      for (const page of slice.pages) {
        // One string a host, and not one a page.
        page.host = hosts.get(page.host) ?? page.host;
        hosts.set(page.host, page.host);
        graph.pages.set(page.id, page);
        graph.extent = Math.max(graph.extent, page.id + 1);
      }
      for (const id of slice.blocked) graph.ignored[id] = 1;
      for (const { id, target } of slice.aliases) if (!graph.pages.has(id)) graph.canonical[id] = target;
      for (const { from, targets } of slice.links) graph.addLinks(from, targets);
    }
    graph.resolveAliases();
    return graph;
  }

  resolve(id: number): number {
    return this.canonical[id] || id;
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
    this.links = withCapacity(this.links, this.linkCount + targets.length);
    this.links.set(targets, this.linkCount);
    this.extent = Math.max(this.extent, from + 1);
    this.starts[from] = this.linkCount;
    this.ends[from] = this.linkCount += targets.length;
  }

  private resolveAliases(): void {
    this.canonical.forEach((target, id) => {
      if (target === 0) return;
      for (let hop = 0; hop < MAX_ALIAS_HOPS; hop++) target = this.resolve(target);
      this.canonical[id] = target;
      this.ignored[id] = 1;
      const aliases = this.aliasesOf.get(target);
      if (aliases) aliases.push(id);
      else this.aliasesOf.set(target, [id]);
    });
  }
}

/** Splits `ids`, and empties it, into the groups that can be reached from one id after another. */
export function* reachableGroups(ids: Set<number>, neighbours: (id: number) => number[]): Steps<number[][]> {
  const groups: number[][] = [];
  for (const first of ids) {
    const group = [first];
    ids.delete(first);
    for (const id of group) {
      for (const next of neighbours(id)) if (ids.delete(next)) group.push(next);
      if (id % IDS_PER_STEP === 0) yield;
    }
    groups.push(group);
  }
  return groups;
}
