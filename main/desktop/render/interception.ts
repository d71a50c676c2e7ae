import type { WebContents } from 'electron';
import type { PageRequest, RenderResponse } from '../../launch/render-messages.ts';

type Answerer = (request: PageRequest | 'page') => Promise<RenderResponse | null>;

/** The DevTools protocol's `Fetch.requestPaused`. */
interface Paused {
  requestId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postData?: string; hasPostData?: boolean };
}

/** Everything else is refused: images, media, fonts, beacons and reports. */
const KINDS: Record<string, PageRequest['kind'] | undefined> = {
  Script: 'code',
  Stylesheet: 'code',
  XHR: 'data',
  Fetch: 'data',
};

const EMBEDDED = /^(?:Image|Media|Font|TextTrack)$/;

async function answerFor({ resourceType, request }: Paused, ask: Answerer): Promise<RenderResponse | null> {
  const { url, method, postData, hasPostData } = request;
  const headers = Object.fromEntries(
    Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  if (resourceType === 'Document') return ask('page');
  // CORS is open here, because the crawler has checked the site's own Access-Control-Allow-Origin. It sends no preflight.
  const cors: RenderResponse['headers'] = [
    ['access-control-allow-origin', headers.origin ?? '*'],
    ['access-control-allow-credentials', 'true'],
    ['access-control-allow-headers', headers['access-control-request-headers'] ?? '*'],
  ];
  if (method === 'OPTIONS') return { status: 204, headers: cors, body: '' };
  const kind = KINDS[resourceType];
  // The protocol leaves out a body that holds a file.
  const isPost = method === 'POST' && kind === 'data' && (postData !== undefined || !hasPostData);
  const post = isPost ? { type: headers['content-type'] ?? '', body: postData ?? '' } : undefined;
  const answer = kind && (method === 'GET' || post) ? await ask({ url, kind, headers, post }) : null;
  return answer && { ...answer, headers: [...answer.headers, ...cors] };
}

/** Stops every request of a window before the network, and answers it with what `ask` gives. */
export function intercept({ debugger: tools }: WebContents, ask: Answerer, onEmbedded: (url: string) => void): void {
  const respond = async (paused: Paused): Promise<unknown> => {
    const { requestId } = paused;
    const refuse = (): Promise<unknown> =>
      tools.sendCommand('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    if (EMBEDDED.test(paused.resourceType)) onEmbedded(paused.request.url);
    const answer = await answerFor(paused, ask);
    if (!answer) return refuse();
    const { status: responseCode, headers, body } = answer;
    const responseHeaders = headers.map(([name, value]) => ({ name, value }));
    const response = { requestId, responseCode, responsePhrase: 'As fetched', responseHeaders, body };
    return tools.sendCommand('Fetch.fulfillRequest', response).catch(refuse);
  };
  tools.attach();
  // A command fails when the page has dropped the request, or is gone.
  tools.on('message', (_event, name, paused: Paused) => {
    if (name === 'Fetch.requestPaused') respond(paused).catch(() => undefined);
  });
  tools.sendCommand('Fetch.enable').catch(() => undefined);
}
