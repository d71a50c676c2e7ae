import { MAX_ARCHIVE_FILES } from '../limits.ts';
import type { ParsedPage } from '../page.ts';
import type { DocumentText } from './text.ts';
import { asUnread, type UnreadError } from './unread.ts';
import type { Zip } from './zip.ts';

export interface EntryReader {
  /** Whether a file of this name is worth inflating. */
  wants(name: string): boolean;
  /** Null where it holds no text. */
  parse(name: string, bytes: Buffer): Promise<ParsedPage | null>;
}

/** What macOS and Office leave beside a file, under nearly its name. */
const SIDE_FILE = /(?:^|\/)(?:__MACOSX\/|\._|~\$|\.DS_Store$)/;

/**
 * Reads the documents of a ZIP file, each under its name. One that cannot be read is counted and passed over. False if
 * it holds no document. If none of them could be read, the first one's reason is the archive's.
 */
export async function read(zip: Zip, text: DocumentText, reader: EntryReader): Promise<boolean> {
  const names = zip.names.filter((name) => !SIDE_FILE.test(name));
  const wanted = names.filter((name) => reader.wants(name));
  const failures: { name: string; error: UnreadError }[] = [];
  let pages = 0;
  for (const name of wanted.slice(0, MAX_ARCHIVE_FILES)) {
    if (text.isFull) break;
    text.addParagraph(name, 2);
    try {
      const page = await reader.parse(name, await zip.read(name));
      if (page) text.addPage(page);
      if (page) pages++;
    } catch (error) {
      failures.push({ name, error: asUnread(error) });
    }
  }
  const [first] = failures;
  if (pages === 0 && first) throw first.error;
  for (const name of names) if (!reader.wants(name)) text.addParagraph(name);
  if (wanted.length > MAX_ARCHIVE_FILES || zip.isCut) text.cut.filesCut = Math.min(wanted.length, MAX_ARCHIVE_FILES);
  if (first) {
    text.cut.filesUnread = (text.cut.filesUnread ?? 0) + failures.length;
    text.cut.firstUnread = first.name.slice(-200);
  }
  return pages > 0;
}
