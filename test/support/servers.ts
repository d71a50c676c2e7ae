import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer, request as forward } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { missingPackages } from '../../scripts/system-packages.js';
import { scratchFolder } from './folders.ts';
import type { Handler, Site } from './site.ts';

export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => undefined);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: (server.address() as AddressInfo).port, sockets };
}

/** A TCP server whose handler writes the raw response. `nth` counts the requests on one connection, from 1. */
export async function serveRaw(answer: (path: string, socket: Socket, nth: number) => void) {
  const requests: string[] = [];
  const { port, sockets } = await listen(
    createServer((socket) => {
      let nth = 0;
      socket.on('data', (head) => {
        const path = head.toString('latin1').split(' ')[1]!;
        requests.push(path);
        answer(path, socket, ++nth);
      });
    }),
  );
  return { port, sockets, requests, url: (path = '/') => `http://127.0.0.1:${port}${path}` };
}

export function rawAnswer(body: string, status = '200 OK') {
  return `HTTP/1.1 ${status}\r\nContent-Type: text/html\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

/** Answers with the same chunk again and again, until the client disconnects. */
export function endless(chunk: string | Buffer, { status = 200, type = 'text/html', everyMs = 1 } = {}): Handler {
  return (_url, _request, response) => {
    response.writeHead(status, { 'content-type': type });
    const timer = setInterval(() => response.write(chunk), everyMs);
    response.on('close', () => clearInterval(timer));
    return null;
  };
}

/** An HTTP proxy that sends every request to one loopback port, whatever host it names. */
export async function serveProxy(onlyPort: number, password?: string) {
  const log: string[] = [];
  const expected = password && `Basic ${Buffer.from(password).toString('base64')}`;
  const server = createHttpServer((request, response) => {
    log.push(`GET ${request.url}`);
    const { 'proxy-authorization': given, ...headers } = request.headers;
    if (given !== expected) return void response.writeHead(407).end();
    const path = request.url!.replace(/^http:\/\/[^/]+/, '');
    forward({ host: '127.0.0.1', port: onlyPort, path, headers, agent: false }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
    }).end();
  });
  server.on('connect', (request, socket) => {
    log.push(`CONNECT ${request.url}`);
    if (request.headers['proxy-authorization'] !== expected) return void socket.end('HTTP/1.1 403 No\r\n\r\n');
    const upstream = connect(onlyPort, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    upstream.on('error', () => socket.destroy());
    socket.on('close', () => upstream.destroy());
    socket.pipe(upstream).pipe(socket);
  });
  return { ...(await listen(server)), log };
}

/** For `skipIf`. */
export const noOpenssl = missingPackages(['openssl']).length > 0;

/** The site again, over TLS, as `localhost` or `secure.test`. `caFile` holds the authority that signed for it. */
export async function serveSecurely(site: Site, certificate: 'signed' | 'self-signed' | 'expired') {
  const cwd = scratchFolder();
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd, stdio: 'pipe' });
  const newKey = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';
  writeFileSync(join(cwd, 'names'), 'subjectAltName=DNS:localhost,DNS:secure.test');
  openssl(`req -x509 ${newKey} -subj /CN=authority -keyout ca.key -out ca.pem`);
  openssl(`req ${newKey} -subj /CN=site -keyout site.key -out site.csr`);
  const signer = certificate === 'self-signed' ? '-signkey site.key' : '-CA ca.pem -CAkey ca.key -set_serial 1';
  openssl(`x509 -req -in site.csr ${signer} -days ${certificate === 'expired' ? 0 : 2} -extfile names -out site.pem`);

  const server = createHttpsServer(
    { key: readFileSync(join(cwd, 'site.key')), cert: readFileSync(join(cwd, 'site.pem')) },
    (request, response) => site.server.emit('request', request, response),
  );
  // A certificate made with `-days 0` stays valid until the end of the current second.
  if (certificate === 'expired') await new Promise((resolve) => setTimeout(resolve, 1100));
  const { port } = await listen(server);
  return { port, caFile: join(cwd, 'ca.pem'), url: (path = '/') => `https://secure.test:${port}${path}` };
}
