import type { ReactElement } from 'react';
import { WorkersPanel } from '../../features/cluster/WorkersPanel.tsx';
import { Welcome } from '../../features/crawls/Welcome.tsx';
import { useCrawlId, useLibrary, useStatus } from '../../state/library.ts';
import { FAST_RATE } from '../../state/live.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { ChartPanel } from './ChartPanel.tsx';
import { Feed } from './Feed.tsx';
import { HostsPanel } from './HostsPanel.tsx';
import { NeedsALook } from './AttentionPanel.tsx';
import { Overview } from './Overview.tsx';
import { SitePicture } from './SiteTreemap.tsx';
import {
  DepthChart,
  FrontierChart,
  frontierStates,
  outcomes,
  RateChart,
  ResponseChart,
  StatusChart,
} from './charts.tsx';
import { t } from './text.ts';
import './monitor.css';

/** A young crawl's picture changes quickly; later a redraw shows little and costs the same. */
const YOUNG_MS = 40_000;

export function MonitorScreen(): ReactElement {
  const crawl = useCrawlId();
  const welcoming = useNavigation((navigation) => navigation.welcoming);
  const demo = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.demo);
  const pollMs = useStatus(({ elapsedMs, pagesPerSecond }) =>
    elapsedMs < YOUNG_MS && pagesPerSecond <= FAST_RATE ? 2000 : 5000,
  );
  const history = useCommand('history', { crawl }, { pollMs });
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
        <SitePicture pollMs={pollMs} />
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
