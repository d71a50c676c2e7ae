// OpenSSL always offers secure renegotiation, so a server that lacks it is written out here: TLS 1.2 (RFC 5246) with
// ECDHE-ECDSA-AES128-GCM-SHA256 and no extensions. It checks nothing that the client sends.
import { createCipheriv, createECDH, createHmac, hash, randomBytes, sign, X509Certificate } from 'node:crypto';
import { createServer, type Socket } from 'node:net';
import { listen } from './servers.ts';

const [CHANGE_CIPHER, HANDSHAKE, DATA] = [20, 22, 23];
const [SERVER_HELLO, CERTIFICATE, KEY_EXCHANGE, HELLO_DONE, FINISHED] = [2, 11, 12, 14, 20];
const [VERSION, CIPHER_SUITE, NAMED_CURVE_P256, ECDSA_SHA256] = [0x0303, 0xc02b, 0x030017, 0x0403];

const join = (...parts: Buffer[]) => Buffer.concat(parts);
const int = (value: number, bytes: number) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
const sized = (bytes: number, body: Buffer) => join(int(body.length, bytes), body);
const message = (type: number, ...body: Buffer[]) => join(int(type, 1), sized(3, join(...body)));
const record = (type: number, body: Buffer) => join(int(type, 1), int(VERSION, 2), sized(2, body));

function prf(secret: Buffer, label: string, seed: Buffer, length: number) {
  const mac = (data: Buffer) => createHmac('sha256', secret).update(data).digest();
  const labelled = join(Buffer.from(label), seed);
  const first = mac(labelled);
  return join(mac(join(first, labelled)), mac(join(mac(first), labelled))).subarray(0, length);
}

async function* recordsOf(socket: Socket): AsyncGenerator<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of socket) {
    held = join(held, chunk);
    for (let end; held.length >= 5 && held.length >= (end = 5 + held.readUInt16BE(3)); held = held.subarray(end))
      yield held.subarray(5, end);
  }
}

async function converse(socket: Socket, key: Buffer, cert: Buffer, answer: string) {
  const records = recordsOf(socket);
  const next = async () => (await records.next()).value as Buffer;
  const hello = await next();
  const [theirs, ours, curve] = [hello.subarray(6, 38), randomBytes(32), createECDH('prime256v1')];
  const share = join(int(NAMED_CURVE_P256, 3), sized(1, curve.generateKeys()));
  const greeting = join(
    message(SERVER_HELLO, int(VERSION, 2), ours, int(0, 1), int(CIPHER_SUITE, 2), int(0, 1)),
    message(CERTIFICATE, sized(3, sized(3, new X509Certificate(cert).raw))),
    message(KEY_EXCHANGE, share, int(ECDSA_SHA256, 2), sized(2, sign('sha256', join(theirs, ours, share), key))),
    message(HELLO_DONE),
  );
  socket.write(record(HANDSHAKE, greeting));

  const exchange = await next();
  const master = prf(curve.computeSecret(exchange.subarray(5)), 'master secret', join(theirs, ours), 48);
  const keys = prf(master, 'key expansion', join(ours, theirs), 40);
  const sealed = (sequence: number, type: number, body: Buffer) => {
    const nonce = int(sequence, 8);
    const cipher = createCipheriv('aes-128-gcm', keys.subarray(16, 32), join(keys.subarray(36), nonce));
    cipher.setAAD(join(nonce, record(type, body).subarray(0, 5)));
    return record(type, join(nonce, cipher.update(body), cipher.final(), cipher.getAuthTag()));
  };
  const finished = (who: string, before: Buffer) =>
    message(FINISHED, prf(master, `${who} finished`, hash('sha256', before, 'buffer'), 12));
  const transcript = join(hello, greeting, exchange);
  const last = finished('server', join(transcript, finished('client', transcript)));
  // The client's ChangeCipherSpec and Finished, and then its request.
  await next().then(next);
  socket.write(join(record(CHANGE_CIPHER, int(1, 1)), sealed(0, HANDSHAKE, last)));
  await next();
  socket.end(sealed(1, DATA, Buffer.from(answer)));
}

/** Gives every request the same raw answer. `key` and `cert` are PEM, on the curve P-256. */
export function serveOldTls(key: Buffer, cert: Buffer, answer: string) {
  return listen(createServer((socket) => void converse(socket, key, cert, answer).catch(() => socket.destroy())));
}
