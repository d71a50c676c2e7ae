import { describe, expect, test } from 'vitest';
import { fileOf, response, SITE } from '../import/archives.ts';
import { lacksDesktop } from '../support/needs.ts';
import { page as html, prose } from '../support/site.ts';
import { button, E2E_OPTIONS, eventually, goTo, openWindow, resultTitles, searchFor } from './operator.ts';

describe.skipIf(lacksDesktop())('an import in the window', E2E_OPTIONS, () => {
  test('starts from the menu, the library or a drop, and names what it left out', async () => {
    const { app, page, chooseMenu } = await openWindow();
    const records = [
      response('/', html('Harbour', `trawlers ${prose('home')}`, '/tides')),
      response('/tides', html('Tides', prose('tides'))),
    ];
    const choose = (file: string) =>
      app.evaluate(
        ({ dialog }, file) => void (dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [file] })),
        file,
      );

    await choose(fileOf(Buffer.from('a letter'), 'letter.txt'));
    await button(page, 'Import archive…').click();
    await page.getByRole('alert').getByText('letter.txt is not a web archive').waitFor();

    await choose(fileOf(Buffer.concat(records).subarray(0, -50), 'cut.warc'));
    await chooseMenu('import-archives');
    const loss = page.getByRole('dialog').getByRole('listitem');
    expect(await loss.innerText()).toMatch(new RegExp(`${SITE}/tides\\s+it is cut short`, 'i'));
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    // Only Chromium's own drag gives the page a file with a path.
    const devTools = await page.context().newCDPSession(page);
    const drag = {
      x: 600,
      y: 400,
      data: { items: [], files: [fileOf(records, 'harbour.warc')], dragOperationsMask: 1 },
    };
    for (const type of ['dragEnter', 'dragOver'] as const)
      await devTools.send('Input.dispatchDragEvent', { type, ...drag });
    await page.getByText('Drop WARC or WACZ files').waitFor();
    // Over another element than the last `dragover`, as when the screen changes under the pointer.
    await devTools.send('Input.dispatchDragEvent', { type: 'drop', ...drag, x: 60 });
    await page.getByRole('heading', { name: 'harbour' }).waitFor();
    await goTo(page, 'Search');
    await searchFor(page, 'trawlers');
    await eventually(() => resultTitles(page)).toEqual(['Harbour']);
  });
});
