import { useState, type ReactElement } from 'react';
import { fetchableLists } from '../../../shared/completeness.ts';
import { api } from '../../api/client.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

export function FetchMissingButton({ disabled, onDone }: { disabled?: boolean; onDone?: () => void }): ReactElement {
  const crawl = useCrawlId();
  const goesOn = useStatus(({ phase }) => phase === 'running' || phase === 'finished');
  const [busy, setBusy] = useState(false);
  const fetchAll = async (): Promise<void> => {
    let count = 0;
    for (const addresses of await fetchableLists((slice) => api.checkCompleteness({ crawl, ...slice })))
      count += (await api.fetchMissing({ crawl, addresses })).queued;
    showToast({ text: t(goesOn ? 'fetching' : 'queued', { count }) });
    onDone?.();
  };
  const onClick = (): void => {
    if (busy) return;
    setBusy(true);
    runAction(() => fetchAll().finally(() => setBusy(false)));
  };
  return (
    <Button variant="primary" disabled={disabled} aria-busy={busy} onClick={onClick}>
      {t('fetch')}
    </Button>
  );
}
