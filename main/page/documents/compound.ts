import CFB from 'cfb';
import { checkStructure } from './compound-check.ts';
import { damaged } from './unread.ts';

/** A compound file, the container of HWP 5 and of Office before 2007. */
export class Compound {
  /** By path below the root, in lower case. */
  private readonly streams = new Map<string, Uint8Array | number[]>();

  constructor(bytes: Buffer) {
    checkStructure(bytes);
    const { FullPaths, FileIndex } = CFB.parse(bytes);
    const root = FullPaths[0] ?? '';
    FileIndex.forEach(({ content }, index) => {
      const path = FullPaths[index] ?? '';
      if (content && path.startsWith(root)) this.streams.set(path.slice(root.length).toLowerCase(), content);
    });
  }

  has(path: string): boolean {
    return this.streams.has(path.toLowerCase());
  }

  read(path: string): Buffer {
    const content = this.streams.get(path.toLowerCase());
    if (!content) throw damaged(`${path} is missing`);
    return Buffer.isBuffer(content) ? content : Buffer.from(content);
  }
}
