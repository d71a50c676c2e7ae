import { describeTimeLeft } from '../../../shared/text/time-left.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Gauge, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Status } from '../../../shared/progress.ts';
import { Change, countDone, countWaiting } from '../../../shared/urls.ts';
import { useArchiveCheck } from '../../features/completeness/useCompleteness.ts';
import { useMissed } from '../../features/missed/useMissed.ts';
import { useStatus } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { changeName, stateMeaning, stateName } from '../../text/common.ts';
import { formatCount, formatDecimal, formatPercent, NONE } from '../../text/format.ts';
import { ProgressBar, StateIcon } from '../../ui/states.tsx';
import { t } from './text.ts';

const COUNTED_STATES = ['indexed', 'queued', 'duplicate', 'failed', 'held', 'blocked', 'skipped'] as const;

function remainingText({ phase, timeLeft, ending, problem, ...progress }: Status, isWhole: boolean): string {
  if (phase === 'running') return timeLeft ? describeTimeLeft(timeLeft, language()) : '';
  return ending === 'complete' && countWaiting(progress) === 0 && !problem && isWhole ? t('complete') : '';
}

export function Overview(): ReactNode {
  const status = useStatus((all) => all);
  const archive = useArchiveCheck();
  const missed = useMissed()?.missed;
  const isWhole = archive === null || (archive?.total === 0 && missed?.length === 0);
  if (!status) return null;
  const {
    counts,
    changes,
    revisits,
    failedRevisits,
    phase,
    pagesPerSecond,
    traps,
    linksBack,
    requests,
    wasted,
    timeLeft,
  } = status;
  const fetched = countDone(status);
  return (
    <section className="panel overview" aria-label={t('overview')}>
      <div className="figures">
        {COUNTED_STATES.map((state) => (
          <Figure
            key={state}
            meaning={stateMeaning(state)}
            value={formatCount(counts[state])}
            onClick={() => showScreen('frontier', { state })}
          >
            <StateIcon state={state} />
            {stateName(state)}
          </Figure>
        ))}
        <Figure meaning={t('trapsMeaning')} value={formatCount(traps)} onClick={() => showScreen('traps')}>
          <TriangleAlert color={traps > 0 ? 'var(--held)' : undefined} />
          {t('traps')}
        </Figure>
        <Figure
          meaning={`${t('wastedInAll', { count: requests, wasted })} ${t('wastedMeaning')}`}
          value={requests > 0 ? formatPercent(wasted / requests) : NONE}
          onClick={() => showScreen('frontier')}
        >
          <Trash2 />
          {t('wasted')}
        </Figure>
        <Figure
          meaning={t('rateMeaning')}
          value={phase === 'running' ? formatDecimal(pagesPerSecond) : NONE}
          onClick={() => showScreen('hosts')}
        >
          <Gauge />
          {t('rate')}
        </Figure>
      </div>
      <div className="row progress">
        <span title={t('linksBack', { count: linksBack })}>
          {t('progress', { fetched, known: fetched + countWaiting(status) + counts.fetching })}
        </span>
        <span className="grow">
          <ProgressBar progress={status} />
        </span>
        {timeLeft?.host ? (
          <Button
            variant="link"
            className="time-left"
            onClick={() => showScreen('hosts', { host: timeLeft.host ?? undefined })}
          >
            {remainingText(status, isWhole)}
          </Button>
        ) : (
          <span>{remainingText(status, isWhole)}</span>
        )}
      </div>
      {changes && (
        <p className="row progress">
          {t('recrawl')}
          {Change.options.map((change) => (
            <button
              type="button"
              key={change}
              className={`tag change-${change}`}
              onClick={() => showScreen('changes', { change })}
            >
              {changeName(change)} {formatCount(changes[change])}
            </button>
          ))}
          {revisits > 0 && (
            <span className="tag" title={t('revisitsMeaning')}>
              {t('revisits')} {formatCount(revisits)}
            </span>
          )}
          {failedRevisits > 0 && (
            <span className="tag warning" title={t('failedRevisitsMeaning')}>
              {t('failedRevisits')} {formatCount(failedRevisits)}
            </span>
          )}
        </p>
      )}
    </section>
  );
}

interface FigureProps {
  value: string;
  meaning: string;
  onClick: () => void;
  children: ReactNode;
}

function Figure({ value, meaning, onClick, children }: FigureProps): ReactElement {
  return (
    <button type="button" className="figure" title={meaning} onClick={onClick}>
      <span className="state muted">{children}</span>
      <strong>{value}</strong>
    </button>
  );
}
