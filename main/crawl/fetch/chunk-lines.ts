// After a chunk's size and a bare LF, Node's parser swallows a second LF: the one that ends the body in `0\n\n`, or the
// first byte of a chunk. With the CR put back, it reads both as Chromium does.
const [LF, CR] = [0x0a, 0x0d];
const CR_ALONE = Buffer.from([CR]);
/** A size has at most 16 digits, and what follows it does not matter here. */
const MAX_KEPT_LINE_CHARS = 32;

/** For one chunked body: takes its bytes in order, and returns them with each line outside the data ended by CR LF. */
export function chunkLineMender(): (bytes: Buffer) => Buffer {
  let dataLeft = 0;
  let line = '';
  let endsInCr = false;
  let isTrailer = false;

  return (bytes) => {
    const pieces: Buffer[] = [];
    let [at, copied] = [dataLeft, 0];
    while (at < bytes.length) {
      const lf = bytes.indexOf(LF, at);
      const end = lf < 0 ? bytes.length : lf;
      line += bytes.toString('latin1', at, Math.min(end, at + MAX_KEPT_LINE_CHARS - line.length));
      if (end > at) endsInCr = bytes[end - 1] === CR;
      at = end;
      if (lf < 0) break;
      if (!endsInCr) pieces.push(bytes.subarray(copied, (copied = lf)), CR_ALONE);
      // The empty line after a chunk's data has no size.
      const size = isTrailer ? NaN : parseInt(line, 16);
      isTrailer ||= size === 0;
      at += 1 + (size > 0 ? size : 0);
      [line, endsInCr] = ['', false];
    }
    dataLeft = at - bytes.length;
    return pieces.length === 0 ? bytes : Buffer.concat([...pieces, bytes.subarray(copied)]);
  };
}
