// The renderer's only link to the service: Electron's bridge in the desktop app, the gateway's HTTP API in a browser.
import { exportFileName, type Bridge, type ExportRequest } from '../../shared/bridge.ts';
import { serviceOver } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { chunksOf } from '../../shared/exports.ts';
import { fromReply, type Reply } from '../../shared/problem.ts';

const bridge = (window as { crawldeck?: Bridge }).crawldeck;
const token = new URLSearchParams(location.search).get('token') ?? '';

async function post(name: string, input: unknown): Promise<Reply> {
  const response = await fetch(`/api/${name}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(input),
  });
  return (await response.json()) as Reply;
}

export const api = serviceOver(async (name, input) => fromReply(await (bridge?.call ?? post)(name, input)));

/** What only the desktop app can do. */
export const desktop: Pick<Bridge, 'chooseFolder' | 'revealFolder' | 'greyMenuItems' | 'onMenu'> | undefined = bridge;

/** `onConnection` is called when the gateway's stream breaks or reconnects. Events in between are lost. */
export function subscribe(onEvent: (event: ServiceEvent) => void, onConnection: (up: boolean) => void): void {
  if (bridge) return void bridge.onEvent(onEvent);
  const stream = new EventSource(`/api/events?token=${encodeURIComponent(token)}`);
  stream.onmessage = ({ data }: MessageEvent<string>) => onEvent(JSON.parse(data) as ServiceEvent);
  stream.onopen = () => onConnection(true);
  stream.onerror = () => onConnection(false);
}

export function openOutside(url: string): void {
  if (!/^https?:\/\//i.test(url)) return;
  if (bridge) void bridge.openOutside(url);
  else window.open(url, '_blank', 'noopener,noreferrer');
}

async function readExport({ crawl, what, ...options }: ExportRequest): Promise<Blob> {
  if (what === 'rules') return new Blob([(await api.exportRules({ crawl })).text]);
  // The browser keeps a Blob outside the page's heap, and on disk when it is large.
  const pieces: Blob[] = [];
  for await (const { text, encoding } of chunksOf((cursor) => api.exportChunk({ crawl, what, ...options, cursor })))
    pieces.push(new Blob([encoding ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : text]));
  return new Blob(pieces);
}

/** Resolves to the saved file's name, or to null if the user cancels. */
export async function saveExport(request: ExportRequest): Promise<string | null> {
  if (bridge) return fromReply(await bridge.saveExport(request));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await readExport(request));
  link.download = exportFileName(request);
  link.click();
  URL.revokeObjectURL(link.href);
  return link.download;
}
