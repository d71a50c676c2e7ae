import { directivesOf } from './directives.ts';
import { checksumOf, pack } from './packing.ts';
import type { Reading, ReadTask } from './page.ts';

/** The body is kept all the same, since a later version may be able to read it. `cause` is set into a sentence. */
export function unreadable(task: ReadTask, cause: string): Reading {
  return {
    kind: 'unreadable',
    detail: cause.replace(/\.$/, ''),
    checksum: checksumOf(task.body),
    packed: pack(task.body),
    directives: directivesOf(task),
    links: [],
  };
}
