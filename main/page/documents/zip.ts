import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { decodeBody } from '../decode.ts';
import { MAX_ZIP_ENTRIES } from '../limits.ts';
import type { Inflater } from './inflater.ts';
import { damaged, encrypted, unsupported } from './unread.ts';

const END_RECORD = Buffer.from('PK\x05\x06', 'latin1');
const END_RECORD_BYTES = 22;
const [STORED, DEFLATED] = [0, 8];
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

/** Download scripts print blank lines or a page after the file, which yauzl would refuse. */
function withoutTrailer(bytes: Buffer): Buffer {
  const at = bytes.lastIndexOf(END_RECORD);
  if (at < 0 || at + END_RECORD_BYTES > bytes.length) throw damaged('its end is missing');
  return bytes.subarray(0, at + END_RECORD_BYTES + bytes.readUInt16LE(at + END_RECORD_BYTES - 2));
}

const hasUnicodeName = ({ generalPurposeBitFlag, extraFields }: Entry): boolean =>
  (generalPurposeBitFlag & UTF8_FLAG) !== 0 || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);

/** Windows writes names in its own code page, and does not say which. All the names together show it best. */
function namesOf(entries: Entry[]): string[] {
  const legacy = entries.filter((entry) => !hasUnicodeName(entry));
  const sample = Buffer.from(legacy.map(({ fileNameRaw }) => fileNameRaw.toString('latin1')).join('\n'), 'latin1');
  const type = `text/plain; charset=${decodeBody(sample, 'text/plain', { isList: true }).encoding}`;
  return entries.map((entry) => {
    const name = hasUnicodeName(entry)
      ? yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
      : decodeBody(entry.fileNameRaw, type).text;
    // macOS writes Hangul as separate letters.
    return name.normalize().replaceAll('\\', '/').replace(/^\//, '');
  });
}

/** A ZIP file in memory. Its names are only ever looked up or shown: nothing is written to disk. */
export class Zip {
  /** Of files, not folders, in the order stored. */
  readonly names: string[] = [];
  private readonly entries = new Map<string, Entry>();

  private constructor(
    private readonly bytes: Buffer,
    private readonly file: ZipFile,
    private readonly inflater: Inflater,
    entries: Entry[],
  ) {
    namesOf(entries).forEach((name, index) => {
      const entry = entries[index];
      if (!entry || name.endsWith('/') || this.entries.has(name)) return;
      this.names.push(name);
      this.entries.set(name, entry);
    });
    // In Office files a part's name has no case.
    for (const [name, entry] of [...this.entries])
      if (!this.entries.has(name.toLowerCase())) this.entries.set(name.toLowerCase(), entry);
  }

  static async open(download: Buffer, inflater: Inflater): Promise<Zip> {
    const bytes = withoutTrailer(download);
    const file = await yauzl.fromBufferPromise(bytes, { decodeStrings: false, validateEntrySizes: false });
    const entries: Entry[] = [];
    try {
      for await (const entry of file.eachEntry()) if (entries.push(entry) >= MAX_ZIP_ENTRIES) break;
    } catch (error) {
      throw /encryption/.test(String(error)) ? encrypted() : error;
    }
    return new Zip(bytes, file, inflater, entries);
  }

  /** It has more entries than were listed. */
  get isCut(): boolean {
    return this.file.entryCount > MAX_ZIP_ENTRIES;
  }

  has(name: string): boolean {
    return this.entryOf(name) !== undefined;
  }

  async read(name: string): Promise<Buffer> {
    const entry = this.entryOf(name);
    if (!entry) throw damaged(`${name.slice(0, 100)} is missing`);
    const { compressionMethod: method, compressedSize, uncompressedSize } = entry;
    if (entry.isEncrypted()) throw encrypted();
    if (method !== STORED && method !== DEFLATED) throw unsupported(`ZIP method ${method}`);
    const { fileDataStart } = await this.file.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = this.bytes.subarray(fileDataStart, fileDataStart + compressedSize);
    if (method === DEFLATED && packed.length > 0) return this.inflater.inflate(packed, uncompressedSize);
    this.inflater.spend(packed.length);
    return packed;
  }

  private entryOf(name: string): Entry | undefined {
    return this.entries.get(name) ?? this.entries.get(name.normalize().toLowerCase());
  }
}

/** The name of the entry that an address in the entry `from` leads to. */
export function resolveEntry(href: string, from: string): string {
  const path = URL.parse(href.replaceAll('\\', '/'), `http://zip/${encodeURI(from)}`)?.pathname.slice(1) ?? href;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
