import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Dispatch } from '../../../shared/commands.ts';
import { CrawldeckError, toReply, type Reply } from '../../../shared/problem.ts';
import type { CrawlFolder } from '../../store/crawl-folder.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import { sameSecret } from '../../util/secrets.ts';

const DEFAULT_TIMEOUT_MS = 120_000;

/**
 * Lets other processes forward their commands for this crawl to this one, as when `crawldeck block` is typed while the
 * app is crawling. It is a loopback port, behind a token that only the folder's owner can read.
 */
export async function openWriterChannel(folder: CrawlFolder, dispatch: Dispatch): Promise<{ close(): Promise<void> }> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer((incoming, response) => {
    if (!sameSecret(incoming.headers.authorization, token)) return void response.writeHead(401).end();
    const answer = toReply(async () => {
      const { name, input } = (await json(incoming)) as { name: string; input: object };
      // The other process may know the folder by another path.
      return dispatch(name, { ...input, crawl: folder.path });
    });
    void answer.then((reply) => response.end(JSON.stringify(reply)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = async (): Promise<void> => {
    // Not awaited: a `stop` that came this way is still to be answered.
    server.close();
    folder.writeWriterAddress(null);
  };
  try {
    folder.writeWriterAddress({ port: (server.address() as AddressInfo).port, token });
  } catch (error) {
    server.close();
    throw error;
  }
  return { close };
}

/** Null if no writer is listening: it is starting, ending, or not crawling at all. */
export function forwardToWriter(
  location: CrawlLocation,
  name: string,
  input: unknown,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Reply | null> {
  const address = location.readWriterAddress();
  if (!address) return Promise.resolve(null);
  return new Promise((resolve, reject) => {
    const options = {
      host: '127.0.0.1',
      port: address.port,
      method: 'POST',
      agent: false,
      timeout: timeoutMs,
      headers: { authorization: address.token },
    };
    const outgoing = request(options, (response) => {
      if (response.statusCode !== 200) return void response.resume().on('end', () => resolve(null));
      json(response).then(
        (reply) => resolve(reply as Reply),
        () => resolve(null),
      );
    });
    outgoing.on('timeout', () => {
      reject(new CrawldeckError('writer-silent', { folder: location.id }));
      outgoing.destroy();
    });
    outgoing.on('error', () => resolve(null));
    outgoing.end(JSON.stringify({ name, input }));
  });
}
