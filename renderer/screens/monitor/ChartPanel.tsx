import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo, type ComponentType, type ReactElement } from 'react';
import type { History } from '../../../shared/progress.ts';
import type { UrlState } from '../../../shared/urls.ts';
import { useLanguage } from '../../text/translate.ts';
import { Panel } from '../../ui/Panel.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { Legend } from '../../ui/states.tsx';
import { useElementSize } from '../../ui/useElementSize.ts';
import type { ChartProps } from './charts.tsx';
import { t } from './text.ts';

interface Props {
  title: string;
  legend?: readonly UrlState[];
  history: UseQueryResult<History>;
  Chart: ComponentType<ChartProps>;
}

/** Charts cost more CPU than anything else here, so one is rendered only while in view and when its data changes. */
export function ChartPanel({ title, legend, history, Chart }: Props): ReactElement {
  const [ref, size, inView] = useElementSize();
  const language = useLanguage();
  const { data } = history;
  const chart = useMemo(
    () => data && <Chart key={language} history={data} frame={{ ...size, 'aria-label': title }} />,
    [Chart, data, size, title, language],
  );
  return (
    <Panel title={title} tools={legend && <Legend states={legend} />}>
      <div ref={ref} className="chart">
        <Loaded query={history}>
          {({ samples }) =>
            samples.length === 0 ? <Empty title={t('noSamples')} /> : inView && size.width > 0 && chart
          }
        </Loaded>
      </div>
    </Panel>
  );
}
