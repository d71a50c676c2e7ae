import { protocol } from 'electron';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { packageFile } from '../util/package-files.ts';

/** A scheme of our own, since a page loaded from file: may read any other file. */
const SCHEME = 'crawldeck';
export const APP_URL = `${SCHEME}://app/`;

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.map': 'application/json',
};

/** Must be called before the app is ready. */
export function declareAppProtocol(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function serveAppProtocol(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const name = new URL(url).pathname.slice(1) || 'index.html';
    const type = /^[\w.-]+$/.test(name) ? contentTypes[extname(name)] : undefined;
    const body = type && (await readFile(packageFile('dist', 'renderer', name), 'utf8').catch(() => undefined));
    return body ? new Response(body, { headers: { 'content-type': type } }) : new Response(null, { status: 404 });
  });
}
