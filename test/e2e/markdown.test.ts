import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { serveSite } from '../support/site.ts';
import {
  button,
  closeDialog,
  E2E_OPTIONS,
  eventually,
  field,
  goTo,
  inspect,
  openWindow,
  phase,
  startCrawl,
} from './operator.ts';

test.skipIf(lacksDesktop())('the window copies a page as Markdown, and exports the files', E2E_OPTIONS, async () => {
  const site = await serveSite({ '/': '<title>Otters</title><h1>Otters</h1><ul><li>swim<li>dive</ul>' });
  const markdown = '# Otters\n\n- swim\n- dive';
  const out = join(scratchFolder(), 'out');
  const { app, page } = await openWindow();
  await app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, out);
  await startCrawl(page, site.url());
  await phase(page, 'Finished');

  await button(await inspect(page, site.url()), 'Copy as Markdown').click();
  await eventually(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe(markdown);
  await closeDialog(page);

  await goTo(page, 'Log');
  await button(page.getByRole('main'), /^Export/).click();
  const form = page.getByRole('dialog');
  await field(form, 'Contents').selectOption({ label: 'Pages, as Markdown files' });
  await button(form, 'Export').click();
  await eventually(() => existsSync(join(out, 'llms.txt'))).toBe(true);
  expect(readFileSync(join(out, `127.0.0.1_${site.port}`, 'index.md'), 'utf8')).toContain(markdown);
});
