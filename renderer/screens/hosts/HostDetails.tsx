import { PaceButton } from '../../features/hosts/PaceDialog.tsx';
import { HoldHostsButtons } from './HostActions.tsx';
import { RotateCcw, ShieldAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { HostRow } from '../../../shared/progress.ts';
import { api } from '../../api/client.ts';
import { retryFailed } from '../../features/crawls/actions.tsx';
import { HostStatus } from '../../features/hosts/HostStatus.tsx';
import { BlockButton } from '../../features/rules/BlockDialog.tsx';
import { EraseButton } from '../../features/rules/EraseButton.tsx';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatCount, formatMs } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { Facts, Panel } from '../../ui/Panel.tsx';
import { Notice } from '../../ui/notices.tsx';
import { orderedStates, StateBar, StateLabel } from '../../ui/states.tsx';
import { Robots } from './Robots.tsx';
import { t } from './text.ts';

export function HostDetails({ row }: { row: HostRow }): ReactElement {
  const crawl = useCrawlId();
  const { host, counts, wait, gapMs, responseMs, ownDelayMs } = row;
  const facts: [string, string][] = [];
  if (ownDelayMs !== null) facts.push([t('ownGap'), formatMs(ownDelayMs)]);
  if (gapMs !== null) facts.push([t('gap'), formatMs(gapMs)], [t('responseTime'), formatMs(responseMs)]);
  const patterns = (
    <Button variant="quiet" onClick={() => showScreen('frontier', { host })}>
      {t('seeUrls')}
    </Button>
  );
  return (
    <Panel title={host} tools={patterns}>
      <div className="panel-body host-details">
        <div>
          <HostStatus row={row} />
          <div className="row wrap">
            <PaceButton hosts={[row]} />
            <HoldHostsButtons rows={[row]} />
            {(counts.failed > 0 || wait?.kind === 'parked') && (
              <Button icon={RotateCcw} onClick={() => retryFailed(crawl, host)}>
                {common('retryFailed')}
              </Button>
            )}
            <BlockButton rule={host} />
            <EraseButton what={host} rule={host} />
          </div>
          <Certificate row={row} />
          <StateBar counts={counts} />
          <div className="host-counts">
            {orderedStates
              .filter((state) => state !== 'fetching' && counts[state] > 0)
              .map((state) => (
                <Button key={state} variant="link" onClick={() => showScreen('frontier', { host, state })}>
                  <StateLabel state={state} />
                  {formatCount(counts[state])}
                </Button>
              ))}
          </div>
        </div>
        <div>
          {facts.length > 0 && <Facts facts={facts} />}
          <Robots host={host} />
        </div>
      </div>
    </Panel>
  );
}

const isCertificateError = (reason: string | null | undefined): boolean => reason?.startsWith('certificate-') ?? false;

/** Offers to stop checking a certificate that fails, or to check it again. */
function Certificate({ row: { host, wait, counts } }: { row: HostRow }): ReactNode {
  const crawl = useCrawlId();
  const insecure = useCommand('getSetup', { crawl }).data?.settings.insecure;
  const failed =
    useCommand('listUrls', counts.failed > 0 ? { crawl, host, state: 'failed', limit: 20 } : null).data?.rows ?? [];
  if (!insecure) return null;
  const setInsecure = (hosts: string[]): Promise<unknown> => api.changeSetup({ crawl, settings: { insecure: hosts } });
  if (insecure.includes(host)) {
    return (
      <Notice tone="warning" text={t('unchecked')}>
        <Button onClick={() => runAction(() => setInsecure(insecure.filter((other) => other !== host)))}>
          {t('checkCertificate')}
        </Button>
      </Notice>
    );
  }
  if (![wait, ...failed].some((outcome) => isCertificateError(outcome?.reason))) return null;
  const confirm = (
    <FormDialog
      title={t('trustTitle', { host })}
      action={t('trustAction')}
      danger
      onSubmit={() => setInsecure([...insecure, host]).then(() => retryFailed(crawl, host))}
    >
      <p>{t('trustWarning')}</p>
    </FormDialog>
  );
  return (
    <Button icon={ShieldAlert} onClick={() => showDialog(confirm)}>
      {t('trust')}
    </Button>
  );
}
