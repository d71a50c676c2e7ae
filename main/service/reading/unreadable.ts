import type { ReadResult } from '../../crawl/read-result.ts';
import { directivesOf } from '../../page/directives.ts';
import { UnreadError } from '../../page/documents/unread.ts';
import type { ReadTask } from '../../page/page.ts';
import { checksumOf, compress } from '../../util/compression.ts';

/** The body is still stored, since a later version may be able to read it. `cause` is shown inside a sentence. */
export function unreadable(task: ReadTask, cause: string | UnreadError): ReadResult {
  const { reason, evidence, message } =
    typeof cause === 'string' ? new UnreadError('unreadable', cause.replace(/\.$/, '')) : cause;
  return {
    kind: 'unreadable',
    detail: message,
    reason,
    evidence,
    checksum: checksumOf(task.body),
    packed: compress(task.body),
    directives: directivesOf(task),
    links: [],
  };
}
