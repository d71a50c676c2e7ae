import { parseBody } from '../../../main/page/formats/parse-body.ts';
import { read, taskOf } from '../tasks.ts';

type File = string | Uint8Array | Promise<Uint8Array>;

const sentAs = (name: string) => ({
  headers: name ? [['content-disposition', `attachment; filename=${name}`] as [string, string]] : [],
});

/** As a download script sends it. `lines` has a `#` before each heading. */
export async function open(file: File, name = '', type = 'application/x-msdownload') {
  const parsed = await parseBody(taskOf(await file, type, sentAs(name)));
  if (parsed.kind !== 'page') throw new Error(`It is ${parsed.kind}.`);
  const { page } = parsed;
  const lines = page.runs.map(({ heading, text }) => (heading ? `# ${text}` : text));
  return { ...page, lines, hrefs: page.links.map(({ href }) => href) };
}

/** Its reason, or the kind of body that it is. */
export async function outcomeOf(file: File, name = '') {
  const result = await read(await file, 'application/octet-stream', sentAs(name));
  return result.kind === 'unreadable' ? result.reason : result.kind;
}
