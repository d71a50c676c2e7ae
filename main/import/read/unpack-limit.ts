import { CrawldeckError } from '../../../shared/problem.ts';

const MIN_LIMIT_BYTES = 2 * 2 ** 30;
/** Pages shrink to about a tenth. A bomb shrinks to a thousandth, or far less if it is packed twice. */
const MAX_UNPACKED_TIMES = 100;

/** How much the files of one import may unpack to, in one pass over them. */
export class UnpackLimit {
  private unpackedBytes = 0;

  constructor(private maxBytes = MIN_LIMIT_BYTES) {}

  addFile(bytes: number): void {
    this.maxBytes += MAX_UNPACKED_TIMES * bytes;
  }

  /** Throws once the limit is passed. */
  count(bytes: number): void {
    if ((this.unpackedBytes += bytes) > this.maxBytes)
      throw new CrawldeckError('archive-bomb', { maxBytes: this.maxBytes });
  }

  beginPass(): void {
    this.unpackedBytes = 0;
  }
}
