import { inflateRawSync } from 'node:zlib';
import { MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO, MIN_UNPACKED_BYTES } from '../limits.ts';
import { damaged, UnreadError } from './unread.ts';

/** Inflates all the parts of one download, and of the files inside it, within one budget. */
export class Inflater {
  private readonly maxBytes: number;
  private left: number;

  constructor(downloadBytes: number) {
    this.maxBytes = Math.min(MAX_UNPACKED_BYTES, MIN_UNPACKED_BYTES + MAX_UNPACKED_RATIO * downloadBytes);
    this.left = this.maxBytes;
  }

  /** Stored parts count too, since a thousand entries of a ZIP may all name the same bytes. */
  spend(bytes: number): void {
    if (bytes > this.left) throw this.tooLarge();
    this.left -= bytes;
  }

  /** A part that declares too large a size is refused unread, which leaves the budget to the other files of a ZIP. */
  inflate(packed: Uint8Array, declaredBytes?: number): Buffer {
    this.spend(declaredBytes ?? 0);
    try {
      const part = inflateRawSync(packed, { maxOutputLength: Math.max(1, declaredBytes ?? this.left) });
      if (declaredBytes === undefined) this.spend(part.length);
      return part;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      if (declaredBytes !== undefined) throw damaged('a part is larger than it says');
      this.left = 0;
      throw this.tooLarge();
    }
  }

  private tooLarge(): UnreadError {
    const { maxBytes } = this;
    return new UnreadError('too-large-unpacked', `it inflates to more than ${maxBytes} bytes`, { maxBytes });
  }
}
