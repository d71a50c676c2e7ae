// A body that a newer one has replaced may be stored as its difference from that one. A page with a clock or a token
// would otherwise add all its bytes at every recrawl. The bytes that come back are the same.
import { applyDelta, createDelta } from 'fossil-delta';
import { compress, decompress } from '../../util/compression.ts';
import type { Queries } from './queries.ts';

/** No raw deflate stream begins with this byte. The base's id follows it, and then the delta under raw deflate. */
const DELTA_MARK = 0x07;
const ID_BYTES = 6;
const MAX_BODY_BYTES = 2 * 2 ** 20;

export const PACKED_BODY = 'SELECT packed FROM bodies WHERE id = ?';

/** Null for a body that is whole. */
export const baseIdOf = (stored: Uint8Array): number | null =>
  stored[0] === DELTA_MARK ? Buffer.from(stored.subarray(1, 1 + ID_BYTES)).readUIntBE(0, ID_BYTES) : null;

/** Both are whole. Null unless the delta saves at least half. */
export function asDelta(packed: Uint8Array, base: { id: number; packed: Uint8Array }): Uint8Array | null {
  if (Math.max(packed.length, base.packed.length) > MAX_BODY_BYTES / 4) return null;
  const [body, baseBody] = [decompress(packed), decompress(base.packed)];
  if (Math.max(body.length, baseBody.length) > MAX_BODY_BYTES) return null;
  const head = Buffer.alloc(1 + ID_BYTES, DELTA_MARK);
  head.writeUIntBE(base.id, 1, ID_BYTES);
  const delta = Buffer.concat([head, compress(createDelta<Uint8Array>(baseBody, body))]);
  return 2 * delta.length <= packed.length ? delta : null;
}

/** `chain` is a stored body, its base, that one's base and so on, up to one that is whole. */
export function fromChain(chain: Uint8Array[]): Uint8Array {
  const [whole = new Uint8Array(), ...deltas] = chain.toReversed();
  if (deltas.length === 0) return whole;
  const apply = (base: Uint8Array, delta: Uint8Array): Uint8Array =>
    applyDelta(base, decompress(delta.subarray(1 + ID_BYTES)));
  return compress(deltas.reduce(apply, decompress(whole)));
}

/** The body under raw deflate, however it is stored. */
export async function wholeBody(db: Queries, stored: Uint8Array): Promise<Uint8Array> {
  const chain = [stored];
  for (let id = baseIdOf(stored); id !== null;) {
    const base = await db.get<{ packed: Uint8Array }>(PACKED_BODY, id);
    if (!base) throw new Error(`The database is malformed: body ${id} is missing.`);
    chain.push(base.packed);
    id = baseIdOf(base.packed);
  }
  return fromChain(chain);
}
