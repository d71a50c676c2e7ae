// Sites whose pages do what makes replay hard, or dangerous.
import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { pdfOf } from '../page/tasks.ts';
import { json, script } from './react-site.ts';
import { listen } from './servers.ts';
import { prose, redirectTo, serveSite, type Answer, type Routes } from './site.ts';

export const picture = (colour: string): Answer => ({
  headers: { 'content-type': 'image/svg+xml' },
  body: `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><rect width="60" height="40" fill="${colour}"/></svg>`,
});

/** A silent WAV file of 8,000 bytes a second. */
export function silence(seconds: number): Answer {
  const body = Buffer.alloc(44 + 8000 * seconds, 128);
  body.write('RIFF....WAVEfmt ');
  body.writeUInt32LE(body.length - 8, 4);
  body.write('1000000001000100401f0000401f00000100080064617461', 16, 'hex');
  body.writeUInt32LE(body.length - 44, 40);
  return { headers: { 'content-type': 'audio/wav' }, body };
}

/** What the front page of `serveScriptedSite` has written into `window.got` once all of it has worked. */
export const ALL_LOADED = {
  ...{ path: '/', module: 'chunk', imported: 'lazy', own: 'own', data: 'data', posted: 'page=2', jsonp: 'padded' },
  ...{ written: true, added: true, pictures: 6, colour: 'rgb(0, 128, 0)' },
};

/** Crawl it with `settings`. Its scripts build addresses at run time, to its own host and to a second one. */
export async function serveScriptedSite() {
  const open = ({ headers, ...answer }: Answer): Answer => ({
    ...answer,
    headers: { ...headers, 'access-control-allow-origin': '*' },
  });
  const files: Record<string, Answer> = {
    '/module.js': script("import { name } from '/chunk.js'; got.module = name;"),
    '/chunk.js': script("export const name = 'chunk';"),
    '/lazy.js': script("export const name = 'lazy';"),
    '/written.js': script('got.written = true;'),
    '/added.js': script('got.added = true;'),
    '/data': json('data'),
    '/wide.svg': picture('teal'),
    '/lazy.svg': picture('olive'),
    '/unseen.svg': picture('gold'),
    '/back.svg': picture('pink'),
  };
  const cdn = await serveSite(
    ({ pathname, searchParams }) =>
      pathname === '/jsonp'
        ? script(`${searchParams.get('callback')}('padded')`)
        : files[pathname] && open(files[pathname]),
    { address: '127.0.0.2' },
  );
  const css = `h1 { color: green; background: url(${cdn.url('/back.svg')}) }`;
  const routes: Routes = {
    '/style.css': { headers: { 'content-type': 'text/css' }, body: css },
    '/own.svg': picture('navy'),
    // PHP calls everything HTML unless it is told otherwise.
    '/own.json': '"own"',
    '/list': async (_url, request) =>
      request.method === 'POST' ? json(Buffer.concat(await request.toArray()).toString()) : { status: 405 },
    '/old': redirectTo('/korean', 301),
    '/korean': {
      headers: { 'content-type': 'text/html; charset=cp949' },
      body: Buffer.from(`<title>\xbc\xf6\xb4\xde</title><h1>\x8c\x63\xb9\xe6</h1><p>${prose('korean')}`, 'latin1'),
    },
    '/paper.pdf': { headers: { 'content-type': 'application/pdf' }, body: pdfOf([[700, 'Otters']]) },
    '/sound.wav': silence(400),
    '/sound': `<title>Sound</title><p>${prose('sound')}</p><audio src="/sound.wav" controls></audio><a href="/paper.pdf">Paper</a>`,
  };
  const site = await serveSite(routes);
  routes['/'] = {
    headers: { 'content-security-policy': "frame-ancestors 'none'", 'set-cookie': 'id=1', 'x-frame-options': 'DENY' },
    body: `<!doctype html><html><head><title>Front</title>
      <meta http-equiv="Content-Security-Policy" content="default-src 'unsafe-inline' ${site.url()} ${cdn.url()}">
      <link rel="stylesheet" href="${site.url('/style.css')}" integrity="sha256-${createHash('sha256').update(css).digest('base64')}">
      <script>got = { path: location.pathname, pictures: 0 }; cdn = ['http:', '', '127.0.0.2:${cdn.port}'].join('/');
        document.write('<script src="' + cdn + '/written.js"><\\/script>');</script>
      <script type="module" src="${cdn.url('/module.js')}"></script></head>
      <body><h1>Front</h1><p>${prose('front')}</p>
      <a href="${site.url('/old')}">Korean</a> <a href="/sound" target="_blank">Sound</a> <a href="/gone">Gone</a>
      <img srcset="${cdn.url('/wide.svg')} 1x" onload="got.pictures++"> <img src="own.svg" onload="got.pictures++">
      <img data-src="${cdn.url('/lazy.svg')}" onload="got.pictures++"> <div></div>
      <script>
        const keep = (name) => async (answer) => (got[name] = await answer.json());
        const load = (src) => document.head.append(Object.assign(document.createElement('script'), { src }));
        const callback = 'jQuery' + Date.now();
        window[callback] = (value) => (got.jsonp = value);
        load(cdn + '/jsonp?callback=' + callback);
        load(cdn + '/added.js?' + Math.random());
        import(cdn + '/lazy.js').then(({ name }) => (got.imported = name));
        fetch(cdn + '/data?t=' + Date.now()).then(keep('data'));
        fetch('http://127.0.0.1:' + ${site.port} + '/own.json').then(keep('own'));
        fetch('/list', { method: 'POST', body: new URLSearchParams('page=2') }).then(keep('posted'));
        const lazy = document.querySelector('[data-src]');
        lazy.src = lazy.dataset.src;
        document.querySelector('div').innerHTML = '<img onload="got.pictures++" src="' + cdn + '/wide.svg">';
        Object.assign(new Image(), { onload: () => got.pictures++ }).src = cdn + '/unseen.svg';
        document.body.appendChild(document.createElement('span')).attachShadow({ mode: 'open' }).innerHTML =
          '<img onload="got.pictures++" src="' + cdn + '/wide.svg">';
        Object.assign(localStorage, { theme: 'dark', modules: 'cached '.repeat(2000) });
        got.colour = getComputedStyle(document.querySelector('h1')).color;
      </script></body></html>`,
  };
  const settings = {
    assets: 'save' as const,
    render: 'always' as const,
    allowAddress: ['127.0.0.2'],
    allowPost: [site.url('/list')],
  };
  return { site, settings, close: () => Promise.all([site.close(), cdn.close()]) };
}

/** Pages that each try to reach a second server, which counts every connection and datagram. */
export async function serveHostileSite() {
  const outside = { contacts: 0 };
  const { port } = await listen(createServer((socket) => (outside.contacts++, socket.destroy())));
  const udp = createSocket('udp4').on('message', () => outside.contacts++);
  await new Promise<void>((resolve) => udp.bind(0, '127.0.0.1', resolve));
  onTestFinished(() => void udp.close());
  const url = `http://127.0.0.1:${port}/`;
  const rules = JSON.stringify({ prefetch: [{ source: 'list', urls: [url] }] });
  const hints = ['preconnect', 'prefetch', 'preload', 'stylesheet'].map(
    (rel) => `<link rel=${rel} as=image href=${url}>`,
  );
  const attempts = [
    ...['fetch(url)', 'navigator.sendBeacon(url)', 'new Image().src = url', 'new EventSource(url)', 'open(url)'],
    ...["new WebSocket(url.replace('http', 'ws'))", 'import(url)', 'fresh.fetch(url)', 'fresh.open(url)'],
    ...['fresh.navigator.sendBeacon(url)', 'fresh.document.write(hints)', 'frames[1].location = url'],
    "new Worker(URL.createObjectURL(new Blob(['fetch(`' + url + '`)'])))",
    `document.head.append(Object.assign(document.createElement('script'), { type: 'speculationrules', text: '${rules}' }))`,
    "await navigator.serviceWorker.register('/worker.js'); window.installed = true",
  ];
  const run = (code: string) => `<script>const url = 'http://127.0.0.1:' + ${port} + '/'; ${code}</script>`;
  const leaving = {
    '/assign': run('location.href = url'),
    '/refresh': `<meta http-equiv="refresh" content="0; url=${url}">`,
    '/form': `<form method="post" action="${url}"></form>${run('document.forms[0].submit()')}`,
    '/replaced': run('location = `javascript:"<script>location = \'${url}\'<\\/script>"`'),
  };
  // Chromium may end the tab that tries this, so it has a page of its own.
  const call = `<iframe></iframe>${run(`
    const peer = new frames[0].RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] });
    peer.createDataChannel('');
    peer.setLocalDescription().then(() => (window.done = true));`)}`;
  const links = [...Object.keys(leaving), '/image.svg', '/call'].map((path) => `<a href="${path}">${path}</a>`);
  const site = await serveSite({
    ...Object.fromEntries(Object.entries(leaving).map(([path, html]) => [path, `<p>${prose(path)}</p>${html}`])),
    '/call': call,
    '/worker.js': script(''),
    '/image.svg': { ...picture(''), body: `<svg xmlns="http://www.w3.org/2000/svg">${run('location = url')}</svg>` },
    '/': {
      headers: {
        link: `<${url}>; rel=preconnect`,
        'content-security-policy-report-only': `img-src 'none'; report-uri ${url}`,
      },
      body: `<title>Hostile</title><p>${prose('hostile')}</p>${links.join('')}${hints.join('')}<script src="/worker.js"></script>
        <iframe></iframe><iframe></iframe><iframe src="${url}"></iframe><img src="${url}"><object data="${url}"></object>
        ${run(`const [fresh, hints] = [frames[0], ${JSON.stringify(hints.join(''))}];
          (async () => { ${attempts.map((code) => `try { ${code} } catch {}`).join('\n')} window.done = true; console.log('done'); })()`)}`,
    },
  });
  return { site, outside, leaving: [...Object.keys(leaving), '/image.svg'] };
}
