import { Ban, CirclePause, CirclePlay, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { HostRow } from '../../../shared/progress.ts';
import { api } from '../../api/client.ts';
import { nameHosts, PaceButton } from '../../features/hosts/PaceDialog.tsx';
import { useHolds } from '../../features/rules/HoldButton.tsx';
import { importRules } from '../../features/rules/actions.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { addCounts } from '../../util/counts.ts';
import { t } from './text.ts';

async function changeHolds(crawl: string, rows: HostRow[], action: 'hold' | 'unhold'): Promise<void> {
  const each = async (name: typeof action): Promise<void> => {
    for (const { host } of rows) await api[name]({ crawl, rule: host });
  };
  await each(action);
  showToast({
    text: t(action === 'hold' ? 'heldHosts' : 'releasedHosts', { what: nameHosts(rows) }),
    undo: () => each(action === 'hold' ? 'unhold' : 'hold'),
  });
}

async function retry(crawl: string, rows: HostRow[]): Promise<void> {
  let count = 0;
  for (const { host } of rows) count += (await api.retry({ crawl, rule: host })).urls;
  showToast({ text: t('retried', { count, what: nameHosts(rows) }) });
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
