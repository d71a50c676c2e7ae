import type { Action } from '../../../shared/actions.ts';
import { Ban, CirclePause, CirclePlay, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { HostRow } from '../../../shared/progress.ts';
import { api } from '../../api/client.ts';
import { nameHosts, PaceButton } from '../../features/hosts/PaceDialog.tsx';
import { useHolds } from '../../features/rules/HoldButton.tsx';
import { announce, fetchQueued, importRules } from '../../features/rules/actions.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId, useLibrary } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { addCounts } from '../../util/counts.ts';
import { t } from './text.ts';

async function changeHolds(crawl: string, rows: HostRow[], name: 'hold' | 'unhold'): Promise<void> {
  const actions: Action[] = [];
  for (const { host } of rows) actions.push((await api[name]({ crawl, rule: host })).action);
  announce(crawl, actions, t(name === 'hold' ? 'heldHosts' : 'releasedHosts', { what: nameHosts(rows) }));
  if (name === 'unhold') await fetchQueued(crawl, ...actions);
}

async function retry(crawl: string, rows: HostRow[]): Promise<void> {
  const actions: Action[] = [];
  for (const { host } of rows) actions.push((await api.retry({ crawl, rule: host })).action);
  const count = actions.reduce((sum, { urls }) => sum + urls, 0);
  announce(crawl, actions, t('retried', { count, what: nameHosts(rows) }));
  // A parked host's URLs were queued all along, so no action counts them.
  if (useLibrary.getState().statuses[crawl]?.phase === 'finished') await api.resume({ crawl });
}

/** Holds those of the hosts that are not held, and releases those that are. */
export function HoldHostsButtons({ rows }: { rows: HostRow[] }): ReactElement {
  const crawl = useCrawlId();
  const holds = useHolds();
  const held = rows.filter(({ host }) => holds.has(host));
  const free = rows.filter(({ host }) => !holds.has(host));
  return (
    <>
      {free.length > 0 && (
        <Button icon={CirclePause} onClick={() => runAction(() => changeHolds(crawl, free, 'hold'))}>
          {t('hold')}
        </Button>
      )}
      {held.length > 0 && (
        <Button icon={CirclePlay} onClick={() => runAction(() => changeHolds(crawl, held, 'unhold'))}>
          {t('release')}
        </Button>
      )}
    </>
  );
}

/** What can be done to the ticked hosts together. */
export function HostActions({ rows }: { rows: HostRow[] }): ReactElement {
  const crawl = useCrawlId();
  const failing = rows.filter(({ counts, wait }) => counts.failed > 0 || wait?.kind === 'parked');
  const { queued, indexed } = addCounts(rows);
  const rules = rows.map(({ host }) => ({ rule: host, note: '' }));
  const confirmBlock = (
    <FormDialog
      title={t('blockTitle', { what: nameHosts(rows) })}
      action={common('block')}
      onSubmit={() => importRules(crawl, rules, 'crawl')}
    >
      <p>{t('blockEffect', { queued, indexed })}</p>
    </FormDialog>
  );
  return (
    <>
      <PaceButton hosts={rows} />
      <HoldHostsButtons rows={rows} />
      {failing.length > 0 && (
        <Button icon={RotateCcw} onClick={() => runAction(() => retry(crawl, failing))}>
          {common('retryFailed')}
        </Button>
      )}
      <Button icon={Ban} onClick={() => showDialog(confirmBlock)}>
        {common('block')}
      </Button>
    </>
  );
}
