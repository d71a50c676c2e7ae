import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hwpxOf } from '../../main/demo/documents.ts';
import { cli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { page, prose, serveSite } from '../support/site.ts';

test('search names a file and its page, and save writes it under that name without replacing another', async () => {
  const body = await hwpxOf(['수달 조사']);
  const headers = { 'content-disposition': `attachment; filename="../${encodeURIComponent('공고.hwpx')}"` };
  const site = await serveSite({ '/': page('Notices', prose('home'), '/get?id=1'), '/get?id=1': { body, headers } });
  const [data, out, url] = [`--data=${join(scratchFolder(), 'crawl')}`, scratchFolder(), site.url('/get?id=1')];
  await cli('crawl', site.url(), '--delay=0', data);

  const found = await cli('search', '수달 type:hwpx', data);
  const saved = await cli('save', url, url, '--out', out, data);
  const missing = await cli('save', url, site.url('/other'), '--out', out, data);

  expect(found.stdout).toContain(`file 공고.hwpx (HWPX), attached to "Notices" ${site.url()}`);
  expect([saved.code, missing.code]).toEqual([0, 1]);
  expect(missing.stderr).toContain('There is no stored file');
  expect(readdirSync(out).sort()).toEqual(['공고 (2).hwpx', '공고.hwpx']);
  expect(readFileSync(join(out, '공고.hwpx'))).toEqual(body);
});
