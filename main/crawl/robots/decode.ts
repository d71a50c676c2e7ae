/** RFC 9309 asks for at least 500 KiB. */
export const MAX_ROBOTS_BYTES = 2 ** 20;

/** The file's lines with one character for each byte, since paths are compared as bytes whatever their encoding. */
export function byteLines(body: Uint8Array): string[] {
  const bytes = body.subarray(0, MAX_ROBOTS_BYTES);
  const utf16 = utf16Label(bytes);
  const text = Buffer.from(utf16 ? Buffer.from(new TextDecoder(utf16).decode(bytes)) : bytes).toString('latin1');
  const lines = text.replace(/^\xef\xbb?\xbf?/, '').split(/\r\n?|\n/);
  // Half a rule would cover more than the whole one does.
  if (body.length >= MAX_ROBOTS_BYTES) lines.pop();
  return lines;
}

function utf16Label([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

export function bytesToText(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** The file as it is shown: lines end in LF, and are numbered as in an answer. */
export function decodeRobots(body: Uint8Array): string {
  return bytesToText(byteLines(body).join('\n'));
}
