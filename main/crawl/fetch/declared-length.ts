// Some servers give the unpacked size of a compressed body as its Content-Length. Such a body seems to be cut short,
// and only decompressing it shows whether it is whole.
import type { IncomingMessage } from 'node:http';
import { codingsOf } from './decompress.ts';

/** The Content-Length of a compressed body; 0 for any other. */
export function doubtfulLength({ headers }: IncomingMessage): number {
  return codingsOf(headers['content-encoding']).length > 0 ? Number(headers['content-length'] ?? 0) : 0;
}

/** gzip ends in the unpacked size, which shows that nothing more will come though the connection stays open. */
export function endsInLength(chunks: Buffer[], length: number): boolean {
  const end = Buffer.concat(chunks.slice(-4).map((chunk) => chunk.subarray(-4))).subarray(-4);
  return end.length === 4 && end.readUInt32LE() === length;
}

/**
 * When the connection closes early, Node.js destroys the body with what is still buffered. This ends the body instead,
 * so its reader must compare what it got with `doubtfulLength`.
 */
export function endWithConnection(incoming: IncomingMessage): void {
  if (doubtfulLength(incoming) === 0) return;
  const { socket } = incoming;
  const markComplete = (): void => void (incoming.complete = true);
  socket.prependOnceListener('close', markComplete);
  incoming.once('close', () => socket.off('close', markComplete));
}
