/** What a file's first bytes show it to be. `drm` is a file that an office's security software has wrapped. */
export type Signature = 'zip' | 'compound' | 'hwp3' | 'drm';

const SIGNATURES: [Signature, string][] = [
  ['zip', 'PK\x03\x04'],
  ['compound', '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'],
  ['hwp3', 'HWP Document File V'],
  ['drm', '\x9b DRMONE'],
  ['drm', 'SCDSA00'],
  ['drm', '<DOCUMENT SAFER'],
];

const MAX_BLANK_BYTES = 512;
const SIGNATURE_BYTES = 20;
/** White space, and the bytes of a byte order mark. */
const BLANK = new Set([0x09, 0x0a, 0x0d, 0x20, 0xef, 0xbb, 0xbf]);

/** The file without the blank lines that a PHP or JSP script printed before it. */
export function withoutLeadingBlanks(body: Uint8Array): Buffer {
  let start = 0;
  while (start < MAX_BLANK_BYTES && BLANK.has(body[start] ?? 0)) start++;
  return Buffer.from(body.buffer, body.byteOffset + start, body.byteLength - start);
}

export function signatureOf(body: Uint8Array): Signature | undefined {
  const start = withoutLeadingBlanks(body).toString('latin1', 0, SIGNATURE_BYTES);
  return SIGNATURES.find(([, bytes]) => start.startsWith(bytes))?.[0];
}
