import { assetsOfHtml } from '../html/assets.ts';
import { missingNoticeOf } from '../html/missing-notice.ts';
import { parseHtml } from '../html/parse-html.ts';
import { isScriptShell } from '../html/script-shell.ts';
import { readStub } from '../html/stub.ts';
import type { Format } from './body.ts';

export const html: Format = {
  download: { types: /^(text\/html|application\/xhtml\+xml)$/, paths: /\.x?html?$/i },
  matches: ({ sniffed }) => sniffed === 'html' || sniffed === 'xhtml',
  async parse({ task, sniffed, decoded: { text, encoding } }) {
    const { url, agent, contentSelector } = task;
    const xhtml = sniffed === 'xhtml';
    const page = parseHtml(text, { url, encoding, agent, contentSelector, xhtml, scripts: task.scripts });
    await readStub(page, { html: text, url, encoding, xhtml });
    page.missingNotice = await missingNoticeOf(page, { html: text, url, xhtml });
    const guesses = task.loadedBy !== undefined;
    const found = task.assets ? await assetsOfHtml(text, url, encoding, { xhtml, guesses }) : undefined;
    const loads = found && { assets: found.assets, loadingPage: found.loadingPage };
    return { kind: 'page', page, ...loads, needsScript: !xhtml && isScriptShell(text, page.runs) };
  },
};
