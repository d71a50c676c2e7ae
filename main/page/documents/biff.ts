// The records of an XLS workbook. See [MS-XLS].
import { decodeCodePage } from './summary.ts';
import { damaged } from './unread.ts';

const CONTINUE = 0x3c;
const StringFlag = { wide: 1, phonetic: 4, rich: 8 };

/** A record with the CONTINUE records that follow it, and a position in them. */
export class BiffRecord {
  private part = 0;
  private at = 0;

  constructor(
    readonly type: number,
    readonly offset: number,
    readonly data: Buffer,
    readonly continued: Buffer[],
  ) {}

  get isAtEnd(): boolean {
    return this.at >= this.current.length && this.part >= this.continued.length;
  }

  private get current(): Buffer {
    return this.continued[this.part - 1] ?? this.data;
  }

  skip(bytes: number): this {
    for (this.at += bytes; this.at > this.current.length; this.part++) {
      if (this.part >= this.continued.length) throw damaged('a record is cut short');
      this.at -= this.current.length;
    }
    return this;
  }

  number(bytes: 1 | 2 | 4): number {
    let value = 0;
    for (let index = 0; index < bytes; index++) value += (this.skip(1).current[this.at - 1] ?? 0) * 256 ** index;
    return value;
  }

  /** A string of Excel 97 and later, after its length. Before that, strings are in the workbook's `codePage`. */
  string(length: number, codePage?: number): string {
    if (codePage !== undefined) return decodeCodePage(this.current.subarray(this.at, (this.at += length)), codePage);
    if (length === 0 && this.isAtEnd) return '';
    const flags = this.number(1);
    const runs = flags & StringFlag.rich ? this.number(2) : 0;
    const phoneticBytes = flags & StringFlag.phonetic ? this.number(4) : 0;
    const text = this.characters(length, flags);
    this.skip(4 * runs + phoneticBytes);
    return text;
  }

  /** Where a string runs on into the next record, it says again whether a character is one byte or two. */
  characters(length: number, firstFlags: number): string {
    let text = '';
    for (let flags = firstFlags; ; flags = this.number(1)) {
      const width = flags & StringFlag.wide ? 2 : 1;
      const end = Math.min(this.current.length, this.at + width * (length - text.length));
      text += this.current.toString(width === 2 ? 'utf16le' : 'latin1', this.at, end);
      this.at = end;
      if (text.length >= length) return text;
    }
  }
}

export function* recordsOf(stream: Buffer): Generator<BiffRecord> {
  let at = 0;
  const take = (): Buffer => stream.subarray(at + 4, (at += 4 + stream.readUInt16LE(at + 2)));
  while (at + 4 <= stream.length) {
    const record = new BiffRecord(stream.readUInt16LE(at), at, take(), []);
    while (at + 4 <= stream.length && stream.readUInt16LE(at) === CONTINUE) record.continued.push(take());
    yield record;
  }
}

const scratch = Buffer.alloc(8);

/** A number in four bytes: a whole number or the top of a double, perhaps in hundredths. */
export function numberOfRk(rk: number): number {
  scratch.writeInt32LE(rk & ~3, 4);
  const value = rk & 2 ? rk >> 2 : scratch.readDoubleLE(0);
  return rk & 1 ? value / 100 : value;
}
