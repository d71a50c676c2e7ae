import type { ReactElement } from 'react';
import { WorkersPanel } from '../cluster/WorkersPanel.tsx';
import { Welcome } from '../library/Welcome.tsx';
import { useCrawlId, useLibrary, useStatus } from '../state/library.ts';
import { FAST_RATE } from '../state/live.ts';
import { useNavigation } from '../state/navigation.ts';
import { useQuery } from '../state/useQuery.ts';
import { ChartPanel } from './ChartPanel.tsx';
import {
  DepthChart,
  FrontierChart,
  RateChart,
  ResponseChart,
  StatusChart,
  frontierStates,
  outcomes,
} from './charts.tsx';
import { Feed } from './Feed.tsx';
import { HostsPanel } from './HostsPanel.tsx';
import { NeedsALook } from './NeedsALook.tsx';
import { Overview } from './Overview.tsx';
import { SitePicture } from './SitePicture.tsx';
import { t } from './text.ts';
import './monitor.css';

/** A young crawl's picture changes quickly; later a redraw shows little and costs the same. */
const YOUNG_MS = 40_000;

export function MonitorScreen(): ReactElement {
  const crawl = useCrawlId();
  const welcoming = useNavigation((navigation) => navigation.welcoming);
  const demo = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.demo);
  const everyMs = useStatus(({ elapsedMs, pagesPerSecond }) =>
    elapsedMs < YOUNG_MS && pagesPerSecond <= FAST_RATE ? 2000 : 5000,
  );
  const history = useQuery('history', { crawl }, { everyMs });
  return (
    <div className="screen monitor">
      {welcoming && demo && <Welcome />}
      <Overview />
      <WorkersPanel />
      <div className="monitor-row trends">
        <ChartPanel title={t('rateChart')} legend={outcomes} history={history} Chart={RateChart} />
        <ChartPanel title={t('frontierChart')} legend={frontierStates} history={history} Chart={FrontierChart} />
      </div>
      <div className="monitor-row shape">
        <SitePicture everyMs={everyMs} />
        <NeedsALook />
      </div>
      <div className="monitor-row activity">
        <Feed />
        <HostsPanel />
      </div>
      <div className="monitor-row spreads">
        <ChartPanel title={t('responseChart')} history={history} Chart={ResponseChart} />
        <ChartPanel title={t('statusChart')} history={history} Chart={StatusChart} />
        <ChartPanel title={t('depthChart')} history={history} Chart={DepthChart} />
      </div>
    </div>
  );
}
