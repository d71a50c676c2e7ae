import { session, type Session } from 'electron';

/** What a saved page may load. The last two are the parts of Chromium's PDF viewer. */
const LOADABLE = /^(?:https?:|data:|blob:|about:|chrome-extension:\/\/|chrome:\/\/(?:resources|theme)\/)/;
const NEVER_ANSWERED = ['ping', 'cspReport', 'webSocket'];
/** The app's Chromium resolves no such name, so whatever does not go through the handler ends here. */
const DEAD_PROXY = 'no-network.invalid:1';

/** Electron 41 shows no PDF in a session that is only in memory. So it has a folder, and is emptied for each view. */
const PARTITION = 'persist:replay';

/** A site's scripts may read what its other hosts had let them read. Nothing in the session is private to one of them. */
function withOpenCors(response: Response, request: Request): Response {
  response.headers.set('access-control-allow-origin', request.headers.get('origin') ?? '*');
  response.headers.set('access-control-allow-credentials', 'true');
  response.headers.set('access-control-allow-headers', request.headers.get('access-control-request-headers') ?? '*');
  response.headers.set('access-control-expose-headers', '*');
  response.headers.set('cache-control', 'no-store');
  return response;
}

/** An empty session in which `respond` is the whole web. Pages keep their addresses and their bytes. */
export async function openReplaySession(respond: (request: Request) => Promise<Response>): Promise<Session> {
  const made = session.fromPartition(PARTITION, { cache: false });
  await made.clearStorageData();
  // This replaces the filter that lets the app's other sessions load only the app.
  made.webRequest.onBeforeRequest(({ url, resourceType }, answer) =>
    answer({ cancel: !LOADABLE.test(url) || NEVER_ANSWERED.includes(resourceType) }),
  );
  const handle = async (request: Request): Promise<Response> => {
    // A service worker would answer in our place, with whatever visit it had seen first.
    if (request.headers.has('service-worker')) return new Response(null, { status: 403 });
    const response = request.method === 'OPTIONS' ? new Response(null, { status: 204 }) : await respond(request);
    return withOpenCors(response, request);
  };
  for (const scheme of ['http', 'https']) {
    if (made.protocol.isProtocolHandled(scheme)) made.protocol.unhandle(scheme);
    made.protocol.handle(scheme, handle);
  }
  await made.setProxy({ proxyRules: DEAD_PROXY, proxyBypassRules: '<-loopback>' });
  return made;
}
