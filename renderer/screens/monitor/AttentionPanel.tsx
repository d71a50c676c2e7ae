import { CircleCheck, Hourglass, ServerOff, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { TrapActions } from '../../features/traps/TrapActions.tsx';
import { needsReview, trapName, trapSummary } from '../../features/traps/trap-rows.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useLive } from '../../state/live.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatRoughly } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { Empty } from '../../ui/notices.tsx';
import { StateIcon } from '../../ui/states.tsx';
import { RenderSuggestion, useScriptShells } from './RenderSuggestion.tsx';
import { t } from './text.ts';

const MAX_SHOWN_TRAPS = 10;

/** "Needs a look": a stall, parked hosts, pages that need scripts, unreviewed traps and failed URLs. */
export function AttentionPanel(): ReactElement {
  const crawl = useCrawlId();
  const open = useCommand('listTraps', { crawl }, { pollMs: 5000 }).data?.filter(needsReview) ?? [];
  // Oldest first, so that a new trap does not move the buttons of the others.
  const traps = open.toSorted((a, b) => a.detectedAt - b.detectedAt).slice(0, MAX_SHOWN_TRAPS);
  const parked = useStatus((status) => status.parkedHosts) ?? 0;
  const failed = useStatus((status) => status.counts.failed) ?? 0;
  const stalled = useLive((live) => live.stalledSeconds);
  const shells = useScriptShells();
  const toHosts = (): void => showScreen('hosts');
  const all = open.length > 0 && (
    <Button variant="quiet" onClick={() => showScreen('traps')}>
      {t('allTraps')}
    </Button>
  );
  return (
    <Panel title={t('needsALook')} tools={all}>
      {traps.length + parked + failed + shells === 0 && stalled === null ? (
        <Empty icon={CircleCheck} title={t('noIssues')} />
      ) : (
        <ul className="issues">
          {stalled !== null && (
            <Issue
              icon={<Hourglass color="var(--held)" />}
              text={t('stalled', { time: formatRoughly(stalled) })}
              onView={toHosts}
            />
          )}
          {parked > 0 && (
            <Issue icon={<ServerOff color="var(--failed)" />} text={t('parked', { count: parked })} onView={toHosts} />
          )}
          {shells > 0 && <RenderSuggestion shells={shells} />}
          {traps.map((trap) => (
            <li key={trap.id} className="issue-trap">
              <TriangleAlert color="var(--held)" />
              <Button variant="link" title={t('evidence')} onClick={() => showScreen('traps', { trap: trap.id })}>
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
            <Issue
              icon={<StateIcon state="failed" />}
              text={t('failed', { count: failed })}
              onView={() => showScreen('frontier', { state: 'failed' })}
            />
          )}
        </ul>
      )}
    </Panel>
  );
}

function Issue({ icon, text, onView }: { icon: ReactElement; text: string; onView: () => void }): ReactElement {
  return (
    <li className="row">
      {icon}
      <span className="grow">{text}</span>
      <Button onClick={onView}>{t('view')}</Button>
    </li>
  );
}
