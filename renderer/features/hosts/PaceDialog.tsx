import { Gauge } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { HostRow } from '../../../shared/progress.ts';
import { CrawlSettings } from '../../../shared/settings.ts';
import { api } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { common } from '../../text/common.ts';
import { formatMs } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { TextField } from '../../ui/fields.tsx';
import { announce } from '../rules/actions.ts';
import { t } from './text.ts';

type PacedHost = Pick<HostRow, 'host' | 'ownDelayMs'>;

/** "example.org", or "3 hosts". */
export function nameHosts(hosts: { host: string }[]): string {
  return (hosts.length === 1 && hosts[0]?.host) || t('hosts', { count: hosts.length });
}

/** Null for an empty field, and undefined for one that holds no valid gap. */
function readDelay(text: string): number | null | undefined {
  const digits = text.trim().replace(/,(?=\d{3}\b)/g, '');
  if (digits === '') return null;
  return /^\d+$/.test(digits) ? CrawlSettings.shape.delay.safeParse(Number(digits)).data : undefined;
}

function PaceDialog({ crawl, hosts }: { crawl: string; hosts: PacedHost[] }): ReactElement {
  const shared = hosts.every(({ ownDelayMs }) => ownDelayMs === hosts[0]?.ownDelayMs) ? hosts[0]?.ownDelayMs : null;
  const [text, setText] = useState(String(shared ?? ''));
  const delay = readDelay(text);
  const what = nameHosts(hosts);
  const save = async (): Promise<void> => {
    if (delay === undefined) return;
    const { action } = await api.setPace({ crawl, paces: hosts.map(({ host }) => ({ host, delay })) });
    announce(crawl, action, delay === null ? t('paceCleared', { what }) : t('paceSet', { what, gap: formatMs(delay) }));
  };
  return (
    <FormDialog title={t('paceTitle', { what })} action={common('save')} ready={delay !== undefined} onSubmit={save}>
      <TextField
        label={t('paceField')}
        hint={t('paceHint')}
        error={delay === undefined ? t('paceError') : undefined}
        placeholder={t('usualPace')}
        inputMode="numeric"
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}

export function PaceButton({ hosts }: { hosts: PacedHost[] }): ReactElement {
  const crawl = useCrawlId();
  return (
    <Button icon={Gauge} onClick={() => showDialog(<PaceDialog crawl={crawl} hosts={hosts} />)}>
      {t('setPace')}
    </Button>
  );
}
