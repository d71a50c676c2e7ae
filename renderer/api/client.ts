// The renderer's only link to the service: Electron's bridge in the desktop app, the gateway's HTTP API in a browser.
import { chunksToSave, exportFileName, type Bridge, type SaveRequest } from '../../shared/bridge.ts';
import { serviceOver, type Input } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError, fromReply, toReply, type Reply } from '../../shared/problem.ts';

const bridge = (window as { crawldeck?: Bridge }).crawldeck;
const token = new URLSearchParams(location.search).get('token') ?? '';

const RECONNECT_MS = 2000;

async function post(name: string, input: unknown): Promise<Reply> {
  const body = JSON.stringify(input);
  try {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`/api/${name}`, { method: 'POST', headers, body });
    return (await response.json()) as Reply;
  } catch {
    throw new CrawldeckError('not-responding');
  }
}

export const api = serviceOver(async (name, input) => fromReply(await (bridge?.call ?? post)(name, input)));

/** What only the desktop app can do. */
export const desktop:
  | Pick<
      Bridge,
      | 'chooseFolder'
      | 'chooseArchives'
      | 'pathOf'
      | 'openSignIn'
      | 'revealFolder'
      | 'greyMenuItems'
      | 'onMenu'
      | 'controlReplay'
      | 'onReplay'
    >
  | undefined = bridge;

/** The state of the gateway's event stream. `unauthorized` is final: each start of the gateway makes a new token. */
export type Connection = 'open' | 'not-responding' | 'unauthorized';

/** `onConnection` is called when the gateway's stream opens or breaks. Events in between are lost. */
export function subscribe(onEvent: (event: ServiceEvent) => void, onConnection: (state: Connection) => void): void {
  if (bridge) return void bridge.onEvent(onEvent);
  const stream = new EventSource(`/api/events?token=${encodeURIComponent(token)}`);
  stream.onmessage = ({ data }: MessageEvent<string>) => onEvent(JSON.parse(data) as ServiceEvent);
  stream.onopen = () => onConnection('open');
  // EventSource gives up for good at a refusal, and never says why. A command does.
  stream.onerror = async () => {
    stream.close();
    onConnection('not-responding');
    const reply = await toReply(() => api.getPreferences({}));
    if (!reply.ok && reply.problem.code === 'unauthorized') onConnection('unauthorized');
    else setTimeout(() => subscribe(onEvent, onConnection), RECONNECT_MS);
  };
}

export function openOutside(url: string): void {
  if (!/^https?:\/\//i.test(url)) return;
  if (bridge) void bridge.openOutside(url);
  else window.open(url, '_blank', 'noopener,noreferrer');
}

/** For a browser: the gateway starts a replay server, which has an origin of its own. */
export async function openReplayTab(page: Input<'replayStart'>): Promise<void> {
  openOutside(String(fromReply(await post('replay/address', page))));
}

type OnProgress = (bytes: number) => void;

/** Null if `signal` is aborted first. */
async function readExport(request: SaveRequest, signal: AbortSignal, onProgress: OnProgress): Promise<Blob | null> {
  // The browser keeps a Blob outside the page's heap, and on disk when it is large.
  const pieces: Blob[] = [];
  let bytes = 0;
  onProgress(bytes);
  for await (const { text, encoding } of chunksToSave(api, request)) {
    if (signal.aborted) return null;
    const piece = new Blob([encoding ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : text]);
    pieces.push(piece);
    onProgress((bytes += piece.size));
  }
  return new Blob(pieces);
}

/** Resolves to the saved file's name, or to null if the user cancels. `onProgress` is told the bytes so far. */
export async function saveExport(
  request: SaveRequest,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<string | null> {
  if (bridge) {
    const id = crypto.randomUUID();
    signal.addEventListener('abort', () => void bridge.cancelExport(id));
    const unsubscribe = bridge.onExportProgress((progress) => progress.id === id && onProgress(progress.bytes));
    return fromReply(await bridge.saveExport(request, id).finally(unsubscribe));
  }
  const blob = await readExport(request, signal, onProgress);
  if (!blob) return null;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = exportFileName(request);
  link.click();
  URL.revokeObjectURL(link.href);
  return link.download;
}
