import { close, createIndex } from 'pagefind';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Indexes a site's files with Pagefind's defaults, as one language, and returns the path of each query's first result. */
export async function pagefindFirsts(site: string, output: string, queries: string[]) {
  const { index, errors } = await createIndex({ forceLanguage: 'en' });
  if (!index) throw new Error(errors.join('\n'));
  await index.addDirectory({ path: site });
  await index.writeFiles({ outputPath: output });
  await close();

  // Its search is made for browsers, and fetches its own files.
  await writeFile(join(output, 'package.json'), '{ "type": "module" }');
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url) =>
    new Response(await readFile(join(output, String(url).replace(/^.*\/files\/|\?.*$/g, ''))));
  try {
    const pagefind = await import(pathToFileURL(join(output, 'pagefind.js')).href);
    await pagefind.options({ basePath: '/files/', baseUrl: '/' });
    const firsts = new Map<string, string | undefined>();
    for (const query of queries) firsts.set(query, (await (await pagefind.search(query)).results[0]?.data())?.url);
    return firsts;
  } finally {
    globalThis.fetch = realFetch;
  }
}
