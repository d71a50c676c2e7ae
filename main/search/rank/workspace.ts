// A search of 100,000 pages needs megabytes of arrays. Made anew each time, they would cause a full garbage collection
// every ten searches, which takes longer than a search.

/** What a search needs beyond this is allocated as usual. */
const MAX_KEPT_BYTES = 32 * 2 ** 20;

interface ArrayKind<Typed> {
  new (buffer: ArrayBuffer, offset: number, length: number): Typed;
  readonly BYTES_PER_ELEMENT: number;
}

/** The memory of the arrays of one search. */
export class Workspace {
  private used = 0;
  private sharedRows = new Int32Array(0);

  constructor(private readonly buffer = new ArrayBuffer(0)) {}

  /** An array of zeros. */
  array<Typed>(Kind: ArrayKind<Typed>, length: number): Typed {
    const [start, bytes] = [this.used, length * Kind.BYTES_PER_ELEMENT];
    this.used += 8 * Math.ceil(bytes / 8);
    if (this.used > this.buffer.byteLength) return new Kind(new ArrayBuffer(bytes), 0, length);
    new Uint8Array(this.buffer, start, bytes).fill(0);
    return new Kind(this.buffer, start, length);
  }

  /** A zero for each slot at least. The caller must leave it so before it awaits anything. */
  rows(slots: number): Int32Array {
    if (this.sharedRows.length < slots) this.sharedRows = this.array(Int32Array<ArrayBuffer>, slots);
    return this.sharedRows;
  }

  /** For a later search: the same memory, or more if this one ran out. */
  next(): Workspace {
    const isEnough = this.buffer.byteLength >= Math.min(this.used, MAX_KEPT_BYTES);
    return new Workspace(isEnough ? this.buffer : new ArrayBuffer(Math.min(2 * this.used, MAX_KEPT_BYTES)));
  }
}

let spare: Workspace | undefined;

/** The result must hold none of the workspace's arrays. Searches that overlap get a workspace each. */
export async function withWorkspace<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
  const workspace = spare ?? new Workspace();
  spare = undefined;
  const result = await work(workspace);
  // Not after a failure, when other steps of the work may still be running.
  spare = workspace.next();
  return result;
}
