import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hwpxOf } from '../../main/demo/documents.ts';
import { cli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { scratchFolder } from '../support/folders.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { prose, redirectTo, serveSite } from '../support/site.ts';
import { unzipped } from '../support/zip.ts';

const postgres = ownPostgres();
const [BANNER, CODE] = [prose('banner'), 'def f():\n\treturn 1'];
const HOSTILE_TITLE = '"a": [b](javascript:c) &lt;img src=x&gt; --- \x1b[2J';

const framed = (title: string, content: string, head = '') =>
  `<!doctype html><html lang="en"><title>${title}</title>${head}<body><div>${BANNER}</div><div>${content}<p>${prose(title, 60)}</p></div>`;

async function serveManual() {
  const links = ['old#usage', 'notice.hwpx', 'hostile', 'private', 'unkept', 'missing'];
  const guide = framed(
    'Guide',
    `<h1>Guide</h1><pre class="language-python">${CODE}</pre><table><tr><th>Key<th>Use<tr><td>q<td><a href="/">Quit</a></table>`,
    '<meta property="article:published_time" content="2024-03-05T10:00:00Z"><meta name="description" content="How to begin">',
  );
  return serveSite({
    '/': framed(
      'Manual',
      `<h1>Manual</h1><ul>${links.map((link) => `<li><a href="/${link}">${link}</a>`).join('')}</ul>`,
    ),
    '/old': redirectTo('/guide/start.html', 301),
    '/guide/start.html': guide,
    '/notice.hwpx': {
      headers: { 'content-type': 'application/octet-stream' },
      body: await hwpxOf(['입찰 공고', '수달 서식지 조사']),
    },
    '/hostile': framed(HOSTILE_TITLE, '<p>&lt;script&gt;x()&lt;/script&gt;</p>'),
    '/private': framed('Private', ''),
    '/unkept': framed('Unkept', '', '<meta name="robots" content="noarchive">'),
  });
}

describe.each([
  { name: 'SQLite', lacking: false, folder: () => join(scratchFolder(), 'crawl') },
  { name: 'PostgreSQL', lacking: postgres.lacking, folder: () => postgres.newStore() },
])('in $name', ({ lacking, folder }) => {
  test.skipIf(lacking)('a site becomes Markdown files that lead to each other, and rows of text', async () => {
    const site = await serveManual();
    const done = await crawl(site.url(), { perHost: 1 }, { folder: folder() });
    await done.run.block({ rule: site.url('/private') });

    const files = await unzipped(await exported(done, { what: 'markdown', zip: true }));

    const host = `127.0.0.1_${site.port}`;
    const read = (path: string) => files.get(path)?.bytes.toString() ?? '';
    const [home, guide, hostile] = ['index.md', 'guide/start.md', 'hostile.md'].map((path) => read(`${host}/${path}`));
    const body = `# Guide\n\n\`\`\`python\n${CODE}\n\`\`\`\n\n| Key | Use |\n| --- | --- |\n| q | [Quit](../index.md) |\n\n${prose('Guide', 60)}`;
    const head = `---\nurl: "${site.url('/guide/start.html')}"\ntitle: "Guide"\ndate: "2024-03-05"\nlanguage: "en"\n---`;
    expect(guide?.replace(/^fetched: "\d{4}-.*Z"\n/m, '')).toBe(`${head}\n\n${body}\n`);
    expect(home).toContain('- [old#usage](guide/start.md#usage)\n');
    expect(home).toContain('- [notice.hwpx](notice.hwpx.md)\n');
    for (const path of ['private', 'unkept', 'missing']) expect(home).toContain(`[${path}](${site.url(`/${path}`)})`);
    expect(read(`${host}/notice.hwpx.md`)).toContain('입찰 공고\n\n수달 서식지 조사');
    expect(hostile).toContain('\ntitle: "\\"a\\": [b](javascript:c)');
    expect(hostile).toContain('\\<script>x()\\</script>');

    const [index, full] = [read('llms.txt'), read('llms-full.txt')];
    const listed = [...index.matchAll(/^- \[.*\]\((\S+\.md)\)/gm)].map(([, path]) => path);
    expect([...listed, 'llms.txt', 'llms-full.txt'].sort()).toEqual([...files.keys()].sort());
    expect(index).toMatch(/^# Manual\n/);
    expect(index).toContain(`- [Guide](${host}/guide/start.md): How to begin\n`);
    expect(index).toContain('\\[b\\](javascript:c) \\<img');
    expect(full).toContain(body.replace('../index.md', site.url()));
    for (const absent of [BANNER, prose('Private'), prose('Unkept'), '\x1b'])
      expect(index + full).not.toContain(absent);

    const { text } = await done.run.exportChunk({ what: 'pages', markdown: true });
    const rows = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const markdown = body.replace('../index.md', site.url());
    expect(rows).toContainEqual(
      expect.objectContaining({ text: `Guide\n${CODE}\nKey | Use\nq | Quit\n${prose('Guide', 60)}`, markdown }),
    );
    expect(rows).toContainEqual(expect.objectContaining({ title: 'Unkept', text: null, markdown: null }));
    expect((await done.run.pageMarkdown({ url: site.url('/old') })).markdown).toBe(markdown);
    await expect(done.run.pageMarkdown({ url: site.url('/private') })).rejects.toMatchObject({
      code: 'no-cached-copy',
    });
  });
});

test('the command line writes the folder, adds the column and prints a page', async () => {
  const [site, folder, out] = [await serveManual(), join(scratchFolder(), 'crawl'), join(scratchFolder(), 'out')];
  await crawl(site.url(), {}, { folder });
  const run = (...args: string[]) => cli(...args, '--data', folder);

  const [written, table, page, refused] = await Promise.all([
    run('export', 'markdown', '--out', out),
    run('export', 'pages', '--markdown', '--format', 'csv'),
    run('page', site.url('/guide/start.html')),
    run('export', 'urls', '--markdown'),
  ]);

  expect(written.code).toBe(0);
  expect(readdirSync(out)).toEqual(expect.arrayContaining(['llms-full.txt', 'llms.txt']));
  expect(readFileSync(join(out, `127.0.0.1_${site.port}`, 'guide', 'start.md'), 'utf8')).toContain(CODE);
  expect(table.stdout).toContain('url,title,language,fetchedAt,depth,text,markdown\r\n');
  expect(page.stdout).toContain(`# Guide\n\n\`\`\`python\n${CODE}\n\`\`\``);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--markdown') });
});
