import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { WARCParser } from 'warcio';

function digestOf(bytes: Uint8Array) {
  const bits = [...createHash('sha1').update(bytes).digest()].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  return `sha1:${bits.replace(/.{5}/g, (five) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'[parseInt(five, 2)]!)}`;
}

/** Every record as warcio reads it. Throws where a digest is not that of the bytes. */
export async function readWarc(file: string) {
  for await (const record of new WARCParser(createReadStream(file), { parseHttp: false })) {
    if (digestOf(await record.readFully()) !== record.warcBlockDigest)
      throw new Error(`Block of ${record.warcTargetURI}`);
  }
  const records = [];
  for await (const record of new WARCParser(createReadStream(file))) {
    const payload = Buffer.from(await record.readFully(true));
    if (record.warcType === 'response' && digestOf(payload) !== record.warcPayloadDigest)
      throw new Error(`Payload of ${record.warcTargetURI}`);
    records.push({
      type: record.warcType,
      url: record.warcTargetURI,
      version: record.warcHeaders.statusline,
      fields: Object.fromEntries([...record.warcHeaders.headers].map(([name, value]) => [name.toLowerCase(), value])),
      status: Number(record.httpHeaders?.statusCode),
      headers: Object.fromEntries([...(record.httpHeaders?.headers ?? [])]),
      payload,
    });
  }
  return records;
}

export type WarcRecords = Awaited<ReturnType<typeof readWarc>>;

/** What a replay tool would answer for an address: its last capture, with a revisit's payload looked up by digest. */
export function replay(records: WarcRecords, url: string) {
  const last = records.findLast((record) => record.url === url && /^(response|revisit)$/.test(record.type!));
  const digest = last?.fields['warc-payload-digest'];
  const original = records.find(({ type, fields }) => type === 'response' && fields['warc-payload-digest'] === digest);
  return last && original && { ...(last.status === 304 ? original : last), payload: original.payload };
}
