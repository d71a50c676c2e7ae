import { countWaiting } from '../../shared/urls.ts';
import { CrawlAnywayButton } from '../features/robots/CrawlAnywayButton.tsx';
import { formatDateTime } from '../text/format.ts';
import type { ReactNode } from 'react';
import { controlCrawl, retryFailed } from '../features/crawls/actions.tsx';
import { useCrawlId, useStatus } from '../state/library.ts';
import { showScreen } from '../state/navigation.ts';
import { common } from '../text/common.ts';
import { problemText } from '../text/sentences.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/notices.tsx';
import { t } from './text.ts';

/** Why a crawl with work left is not running, with buttons to continue it. */
export function CrawlNotice(): ReactNode {
  const crawl = useCrawlId();
  const status = useStatus((all) => (all.phase === 'running' ? undefined : all));
  // `SignedOutNotice` has the way on from there.
  if (!status || status.problem?.code === 'signed-out') return null;
  const { phase, ending, problem, resumesAt = 0 } = status;
  const resume = (
    <Button variant="primary" onClick={() => controlCrawl('resume', crawl)}>
      {common('resume')}
    </Button>
  );
  const tryAgain = <Button onClick={() => retryFailed(crawl)}>{common('tryAgain')}</Button>;
  const settings = <Button onClick={() => showScreen('settings')}>{t('changeLimits')}</Button>;
  const hosts = <Button onClick={() => showScreen('hosts')}>{t('seeHosts')}</Button>;

  if (resumesAt > Date.now()) {
    return (
      <Notice tone="warning" text={t('askedToWait', { time: formatDateTime(resumesAt) })}>
        {hosts}
      </Notice>
    );
  }
  // Resuming would fetch from the site what the archive holds.
  if (problem?.code === 'import-unfinished') return <Notice tone="warning" text={problemText(problem)} />;
  if (problem) {
    return (
      <Notice tone="error" text={problemText(problem)}>
        {phase === 'finished' && hosts}
        {problem.facts.reason === 'robots-forbidden' && <CrawlAnywayButton crawl={crawl} />}
        {phase === 'finished' ? tryAgain : phase !== 'paused' && resume}
      </Notice>
    );
  }
  if (phase === 'interrupted') {
    return (
      <Notice tone="warning" text={t('interrupted')}>
        {resume}
      </Notice>
    );
  }
  if (phase !== 'finished' || countWaiting(status) === 0) return null;
  if (ending === 'parked') {
    return (
      <Notice tone="warning" text={t('endedParked')}>
        {hosts}
        {tryAgain}
      </Notice>
    );
  }
  return (
    <Notice
      tone="info"
      text={
        ending === 'budget'
          ? t(status.outOfTime ? 'endedByTime' : 'endedByBudget')
          : t('queuedAgain', { count: countWaiting(status) })
      }
    >
      {ending === 'budget' && settings}
      {resume}
    </Notice>
  );
}
