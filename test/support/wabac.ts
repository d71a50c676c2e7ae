// wabac.js is the engine of ReplayWeb.page. It is under the AGPL, so it only judges our files here, and is never shipped.
import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';

const PREFIX = 'http://player.test/w/';
const MAX_REDIRECTS = 10;

/** Opens a WARC or WACZ file as the player does. It reads from memory, and has no way to the network. */
export async function openInPlayer(file: string, format: 'warc' | 'wacz') {
  const worker = { location: new URL(PREFIX), addEventListener() {}, registration: { scope: PREFIX } };
  Object.assign(globalThis, { self: Object.assign(globalThis, worker) });
  // It reports each index that it loads.
  const log = vi.spyOn(console, 'log').mockReturnValue();
  onTestFinished(() => log.mockRestore());
  const { WorkerLoader, ArchiveRequest } = await import('@webrecorder/wabac/swlib');
  const source = { sourceUrl: `file://crawl.${format}`, extra: { arrayBuffer: new Uint8Array(readFileSync(file)) } };
  const loader = new WorkerLoader(worker as never);
  const collection = await loader.addCollection({ name: randomUUID(), file: source }, (_: number, error?: string) => {
    if (error) throw new Error(error);
  });
  if (!collection) throw new Error(`The player cannot open ${file}`);
  const { store } = collection;

  /** The answer to one request, at the latest capture or the one nearest `at`. Null if the player finds none. */
  async function answer(url: string, { at, ...init }: RequestInit & { at?: number } = {}) {
    const path = `${at === undefined ? '' : new Date(at).toISOString().replace(/\D/g, '')}id_/${url}`;
    const request = new ArchiveRequest(path, new Request(PREFIX + path, init));
    await request.convertPostToGet();
    // A guess at a similar address could hide that the right one is missing.
    const found = await store.getResource(request, PREFIX, { request: request.request } as never, {
      noFuzzyCheck: true,
      noRedirect: true,
    });
    if (!found || found instanceof Response) return null;
    return { status: found.status, headers: found.headers, body: Buffer.from((await found.getBuffer()) ?? []) };
  }

  /** As `answer`, at the end of the redirects. */
  async function get(url: string, init?: Parameters<typeof answer>[1]) {
    for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
      const found = await answer(url, init);
      const location = found?.headers.get('location');
      if (!location) return found && { ...found, url, text: found.body.toString() };
      url = new URL(location, url).href;
    }
    return null;
  }

  return { answer, get, pages: () => store.getAllPages() };
}
