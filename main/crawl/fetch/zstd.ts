import { Decompress, ZstdErrorCode } from 'fzstd';

/** RFC 9659 allows no larger window on the web. */
const MAX_WINDOW_BYTES = 8 * 2 ** 20;
/** fzstd moves its whole window for each block, so a body of countless tiny blocks must be refused. */
const MAX_EXTRA_BLOCKS = 200;
const MIN_MEAN_BLOCK_BYTES = 8192;
/** Four bytes can stand for 128 KiB, so the input is given in small pieces for the reader to stop in time. */
const PIECE_BYTES = 512;

export function isZstd(bytes: Buffer): boolean {
  return bytes.length >= 4 && bytes.readUInt32LE(0) === 0xfd2fb528;
}

/** Node.js 20 has no zstd. Like zlib, this fails with the code Z_BUF_ERROR if the input is cut short. */
export async function* decompressZstd(chunks: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
  const blocks: Buffer[] = [];
  let blocksLeft = MAX_EXTRA_BLOCKS;
  const decoder = new Decompress((block) => {
    // fzstd has no option for this, so its frame state is read.
    const windowBytes = (decoder as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    if (windowBytes > MAX_WINDOW_BYTES) throw new Error('a zstd window of over 8 MiB');
    blocksLeft += block.length / MIN_MEAN_BLOCK_BYTES - windowBytes / MAX_WINDOW_BYTES;
    if (blocksLeft < 0) throw new Error('too many zstd blocks');
    blocks.push(Buffer.from(block));
  });
  const push = (piece: Uint8Array, isLast: boolean): Buffer[] => {
    try {
      decoder.push(piece, isLast);
      return blocks.splice(0);
    } catch (error) {
      const isCut = (error as { code?: unknown }).code === ZstdErrorCode.UnexpectedEOF;
      throw isCut ? Object.assign(new Error('the zstd stream is cut short'), { code: 'Z_BUF_ERROR' }) : error;
    }
  };
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield* push(chunk.subarray(at, at + PIECE_BYTES), false);
  yield* push(new Uint8Array(), true);
}
