import type { CostRow } from '../../../shared/costs.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { useFrozen, useHoverOrFocus } from '../../ui/freeze.ts';
import { ConcernItem } from './ConcernItem.tsx';
import { listConcerns, type Concern } from './concerns.ts';
import { CircleCheck, Hourglass, ServerOff, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { t as missedText } from '../../features/missed/text.ts';
import { useMissed } from '../../features/missed/useMissed.ts';
import { needsReview } from '../../features/traps/trap-rows.ts';
import { useStatus } from '../../state/library.ts';
import { useLive } from '../../state/live.ts';
import { showScreen } from '../../state/navigation.ts';
import { formatRoughly } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Empty } from '../../ui/notices.tsx';
import { StateIcon } from '../../ui/states.tsx';
import { t } from './text.ts';

const MAX_SHOWN_CONCERNS = 10;

/** "Needs a look": a stall, parked hosts, traps and swelling sections by cost, failed URLs. */
export function AttentionPanel({ traps, costs }: { traps: TrapRow[]; costs: CostRow[] }): ReactElement {
  const [inUse, inUseHandlers] = useHoverOrFocus();
  const latest = listConcerns(traps, costs);
  // The order stays while the list is in use, so that a change of cost does not move a button from under the pointer.
  const order = useFrozen(latest, inUse && latest.length > 0).map(({ id }) => id);
  const place = ({ id }: Concern): number => (order.includes(id) ? order.indexOf(id) : order.length);
  const concerns = latest.toSorted((a, b) => place(a) - place(b)).slice(0, MAX_SHOWN_CONCERNS);
  const parked = useStatus((status) => status.parkedHosts) ?? 0;
  const failed = useStatus((status) => status.counts.failed) ?? 0;
  const stalled = useLive((live) => live.stalledSeconds);
  const hasMissed = Boolean(useMissed()?.missed.length);
  const toHosts = (): void => showScreen('hosts');
  const all = traps.some(needsReview) && (
    <Button variant="quiet" onClick={() => showScreen('traps')}>
      {t('allTraps')}
    </Button>
  );
  return (
    <Panel title={t('needsALook')} tools={all}>
      {concerns.length + parked + failed === 0 && stalled === null ? (
        <Empty
          icon={hasMissed ? TriangleAlert : CircleCheck}
          title={hasMissed ? missedText('seeAbove') : t('noIssues')}
        />
      ) : (
        <ul className="issues" {...inUseHandlers}>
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
          {concerns.map((concern) => (
            <ConcernItem key={concern.id} concern={concern} />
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
