import type { TrapRow } from '../../../shared/rules.ts';
import { MissedPanel } from '../../features/missed/MissedPanel.tsx';
import { NextSteps } from '../../features/missed/NextSteps.tsx';
import { IncompleteNotice } from './IncompleteNotice.tsx';
import { CostsPanel } from './CostsPanel.tsx';
import type { ReactElement } from 'react';
import { WorkersPanel } from '../../features/cluster/WorkersPanel.tsx';
import { Welcome } from '../../features/crawls/Welcome.tsx';
import { useCrawlId, useLibrary, useStatus } from '../../state/library.ts';
import { FAST_PAGES_PER_SECOND } from '../../state/live.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { AttentionPanel } from './AttentionPanel.tsx';
import { ChartPanel } from './ChartPanel.tsx';
import { Feed } from './Feed.tsx';
import { HostsPanel } from './HostsPanel.tsx';
import { Overview } from './Overview.tsx';
import { SiteTreemap } from './SiteTreemap.tsx';
import {
  DepthChart,
  FrontierChart,
  frontierStates,
  outcomes,
  RateChart,
  ResponseChart,
  StatusChart,
} from './charts.tsx';
import { rowsToWatch } from './concerns.ts';
import { t } from './text.ts';
import './monitor.css';

/** The charts change quickly at the start of a crawl, so they are refreshed more often for this long. */
const EARLY_CRAWL_MS = 40_000;
const NO_TRAPS: TrapRow[] = [];

export function MonitorScreen(): ReactElement {
  const crawl = useCrawlId();
  const showWelcome = useNavigation((navigation) => navigation.showWelcome);
  const demo = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.demo);
  const pollMs = useStatus(({ elapsedMs, pagesPerSecond }) =>
    elapsedMs < EARLY_CRAWL_MS && pagesPerSecond <= FAST_PAGES_PER_SECOND ? 2000 : 5000,
  );
  const history = useCommand('history', { crawl }, { pollMs });
  const costs = useCommand('listCosts', { crawl }, { pollMs: 2000 });
  const traps = useCommand('listTraps', { crawl }, { pollMs: 2000 }).data ?? NO_TRAPS;
  return (
    <div className="screen monitor">
      {showWelcome && demo && <Welcome />}
      <Overview />
      <MissedPanel />
      <IncompleteNotice />
      <NextSteps />
      <WorkersPanel />
      <div className="monitor-row trends">
        <ChartPanel title={t('rateChart')} legend={outcomes} history={history} Chart={RateChart} />
        <ChartPanel title={t('frontierChart')} legend={frontierStates} history={history} Chart={FrontierChart} />
      </div>
      <div className="monitor-row costs">
        <CostsPanel costs={costs} traps={traps} />
        <AttentionPanel costs={costs.data ? rowsToWatch(costs.data) : []} traps={traps} />
      </div>
      <div className="monitor-row site">
        <SiteTreemap key={crawl} pollMs={pollMs} traps={traps} />
      </div>
      <div className="monitor-row activity">
        <Feed />
        <HostsPanel />
      </div>
      <div className="monitor-row distributions">
        <ChartPanel title={t('responseChart')} history={history} Chart={ResponseChart} />
        <ChartPanel title={t('statusChart')} history={history} Chart={StatusChart} />
        <ChartPanel title={t('depthChart')} history={history} Chart={DepthChart} />
      </div>
    </div>
  );
}
