// The cfb package trusts a file's links. A loop among its sectors or its directory entries would hang it, and chains
// that share sectors would have it copy the file thousands of times. So the links are checked first. See [MS-CFB].
import { damaged } from './unread.ts';

const Header = { sectorShift: 30, directoryStart: 48, difatStart: 68, difatSectors: 72, fatSectors: 76, bytes: 512 };
const Entry = { type: 66, links: [68, 72, 76], start: 116, size: 120, bytes: 128 };
const MIN_FAT_STREAM_BYTES = 4096;
const MAX_ENTRIES = 20_000;
/** cfb follows a chain anew from each sector that it has not met, so a fragmented file is walked several times over. */
const MAX_WALKS_PER_SECTOR = 16;
const MIN_WALKED_SECTORS = 100_000;

class Sectors {
  readonly size: number;
  readonly count: number;
  private readonly fat: number[] = [];
  private stepsLeft: number;

  constructor(private readonly file: Buffer) {
    const shift = file.readUInt16LE(Header.sectorShift);
    if (shift !== 9 && shift !== 12) throw damaged('its header is wrong');
    this.size = 2 ** shift;
    this.count = Math.ceil(file.length / this.size) - 1;
    this.stepsLeft = MIN_WALKED_SECTORS + MAX_WALKS_PER_SECTOR * this.count;
    for (let at = Header.fatSectors; at < Header.bytes && file.readInt32LE(at) >= 0; at += 4)
      this.fat.push(file.readInt32LE(at));
    const difatSectors = file.readUInt32LE(Header.difatSectors);
    if (difatSectors > this.count) throw damaged('its header is wrong');
    for (let id = file.readInt32LE(Header.difatStart), left = difatSectors; id >= 0 && left >= 0; left--) {
      for (let at = 0; at < this.size - 4; at += 4) this.fat.push(this.numberAt(id, at));
      id = this.numberAt(id, this.size - 4);
    }
  }

  /** -1 outside the file. */
  numberAt(sector: number, offset: number): number {
    const at = (sector + 1) * this.size + offset;
    return sector >= 0 && at + 4 <= this.file.length ? this.file.readInt32LE(at) : -1;
  }

  /** A chain ends where it meets itself, as it does in cfb's first pass. */
  chain(start: number): { ids: Set<number>; loops: boolean } {
    const ids = new Set<number>();
    let id = start;
    while (id >= 0 && !ids.has(id)) {
      if (this.stepsLeft-- <= 0) throw damaged('its sectors are tangled');
      ids.add(id);
      id = this.numberAt(this.fat[Math.floor((4 * id) / this.size)] ?? -1, (4 * id) % this.size);
    }
    return { ids, loops: id >= 0 };
  }

  /** The sectors of a stream, which must all be there. */
  stream(start: number): number[] {
    const { ids, loops } = this.chain(start);
    if (loops) throw damaged('its sectors are tangled');
    if ([...ids].some((id) => id >= this.count)) throw damaged('its end is missing');
    return [...ids];
  }
}

/** `links` has each entry's two siblings and first child. No entry may be reached twice, or lie on a loop. */
function checkTree(links: number[][]): void {
  const linked = new Set(links.flat());
  const reached = links.flatMap((_, id) => (id === 0 || !linked.has(id) ? [id] : []));
  for (const id of reached) {
    if (reached.push(...(links[id] ?? [])) > links.length) break;
  }
  if (reached.length !== links.length || new Set(reached).size !== links.length)
    throw damaged('its directory is tangled');
}

export function checkStructure(file: Buffer): void {
  const sectors = new Sectors(file);
  const directoryStart = file.readInt32LE(Header.directoryStart);
  const directory = sectors.stream(directoryStart);
  if (directory.length === 0 || (directory.length * sectors.size) / Entry.bytes > MAX_ENTRIES)
    throw damaged('its directory is wrong');

  const met = new Set<number>();
  for (let step = 0; step < sectors.count; step++) {
    const start = (directoryStart + step) % sectors.count;
    if (!met.has(start)) for (const id of sectors.chain(start).ids) met.add(id);
  }

  const links: number[][] = [];
  for (const sector of directory) {
    for (let entry = 0; entry < sectors.size; entry += Entry.bytes) {
      const field = (offset: number): number => sectors.numberAt(sector, entry + offset);
      const isUnused = (field(Entry.type) & 0xff) === 0;
      // Some writers fill an unused entry with zeros, where the format asks for -1.
      links.push(Entry.links.map(field).filter((id) => id !== -1 && !(isUnused && id === 0)));
      if (field(Entry.size) >= MIN_FAT_STREAM_BYTES) sectors.stream(field(Entry.start));
    }
  }
  checkTree(links);
}
