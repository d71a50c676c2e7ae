// What can be done with the selected rows.
import { addressesOf, blockRules } from '../../../shared/page-selection.ts';
import { MAX_ACTION_ROWS } from '../../../shared/pages.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { api } from '../../api/client.ts';
import { announce } from '../../features/rules/actions.ts';
import { useLibrary } from '../../state/library.ts';
import { showToast } from '../../state/toasts.ts';
import { t } from './text.ts';

export interface SelectedRows {
  crawl: string;
  listing: number;
  rows: ReadonlySet<number>;
}

async function addressesToActOn({ crawl, listing, rows }: SelectedRows): Promise<string[]> {
  if (rows.size > MAX_ACTION_ROWS) throw new CrawldeckError('too-many-rows', { rows: rows.size, max: MAX_ACTION_ROWS });
  return addressesOf(api, crawl, listing, rows);
}

export async function copyAddresses({ crawl, listing, rows }: SelectedRows): Promise<void> {
  const urls = await addressesOf(api, crawl, listing, rows);
  await navigator.clipboard.writeText(urls.join('\n'));
  showToast({ text: t('copied', { count: urls.length }) });
}

export async function blockRows(selected: SelectedRows): Promise<void> {
  const { crawl } = selected;
  const { added, action } = await api.importRules({ crawl, rules: blockRules(await addressesToActOn(selected)) });
  announce(crawl, action, t('blocked', { count: added }));
}

export async function fetchRowsAgain(selected: SelectedRows): Promise<void> {
  const { crawl } = selected;
  const { action, left, started } = await api.fetchAgain({ crawl, urls: await addressesToActOn(selected) });
  const waits = action.urls > 0 && !started && useLibrary.getState().statuses[crawl]?.phase !== 'running';
  const sentences = [
    action.urls > 0 && t('queued', { count: action.urls }),
    waits && t('resume'),
    left > 0 && t('left', { count: left }),
  ];
  announce(crawl, action, sentences.filter(Boolean).join(' '));
}
