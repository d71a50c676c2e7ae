import { CircleCheck, Hourglass, ServerOff, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { RenderSuggestion, useScriptShells } from './RenderSuggestion.tsx';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useLive } from '../../state/live.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatRoughly } from '../../text/format.ts';
import { TrapActions } from '../../features/traps/TrapActions.tsx';
import { needsALook, trapName, trapSummary } from '../../features/traps/trap-rows.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { Empty } from '../../ui/notices.tsx';
import { StateIcon } from '../../ui/states.tsx';
import { t } from './text.ts';

const TRAPS_SHOWN = 10;

export function NeedsALook(): ReactElement {
  const crawl = useCrawlId();
  const open = useCommand('listTraps', { crawl }, { pollMs: 5000 }).data?.filter(needsALook) ?? [];
  // Oldest first, so that a new trap does not move the buttons of the others.
  const traps = open.toSorted((a, b) => a.detectedAt - b.detectedAt).slice(0, TRAPS_SHOWN);
  const parked = useStatus((status) => status.parkedHosts) ?? 0;
  const failed = useStatus((status) => status.counts.failed) ?? 0;
  const stalled = useLive((live) => live.stalledSeconds);
  const shells = useScriptShells();
  const toHosts = (): void => showScreen('hosts');
  const all = open.length > 0 && (
    <Button look="quiet" onClick={() => showScreen('traps')}>
      {t('allTraps')}
    </Button>
  );
  return (
    <Panel title={t('look')} tools={all}>
      {traps.length + parked + failed + shells === 0 && stalled === null ? (
        <Empty icon={CircleCheck} title={t('calm')} />
      ) : (
        <ul className="concerns">
          {stalled !== null && (
            <Concern
              icon={<Hourglass color="var(--held)" />}
              text={t('stalled', { time: formatRoughly(stalled) })}
              onSee={toHosts}
            />
          )}
          {parked > 0 && (
            <Concern icon={<ServerOff color="var(--failed)" />} text={t('parked', { count: parked })} onSee={toHosts} />
          )}
          {shells > 0 && <RenderSuggestion shells={shells} />}
          {traps.map((trap) => (
            <li key={trap.id} className="concern-trap">
              <TriangleAlert color="var(--held)" />
              <Button look="link" title={t('evidence')} onClick={() => showScreen('traps', { trap: trap.id })}>
                <strong>{trapName(trap)}</strong>
              </Button>
              <div className="row">
                <TrapActions trap={trap} />
              </div>
              <p className="note clip" title={trapSummary(trap)}>
                <Address url={trap.pattern} />
              </p>
            </li>
          ))}
          {failed > 0 && (
            <Concern
              icon={<StateIcon state="failed" />}
              text={t('failed', { count: failed })}
              onSee={() => showScreen('frontier', { state: 'failed' })}
            />
          )}
        </ul>
      )}
    </Panel>
  );
}

function Concern({ icon, text, onSee }: { icon: ReactElement; text: string; onSee: () => void }): ReactElement {
  return (
    <li className="row">
      {icon}
      <span className="grow">{text}</span>
      <Button onClick={onSee}>{t('see')}</Button>
    </li>
  );
}
