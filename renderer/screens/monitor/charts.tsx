import type { ReactElement } from 'react';
import { Area, AreaChart, Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { History } from '../../../shared/progress.ts';
import type { UrlState } from '../../../shared/urls.ts';
import { common, stateName } from '../../text/common.ts';
import { formatClock, formatCompact, formatCount, formatDecimal, formatMs } from '../../text/format.ts';
import { orderedStates, stateColour } from '../../ui/states.tsx';
import type { Size } from '../../ui/useElementSize.ts';
import { t } from './text.ts';
import { timeTicks, toTimeline } from './timeline.ts';

export interface ChartProps {
  history: History;
  frame: Size & { 'aria-label': string };
}

export const outcomes = ['indexed', 'fetched', 'duplicate', 'redirected', 'failed'] as const;
export const frontierStates = ['queued', 'held'] as const;

interface Series {
  dataKey: string;
  name: string;
  fill: string;
}

const ofState = (state: UrlState): Series => ({ dataKey: state, name: stateName(state), fill: stateColour(state) });

const TICK_SPACING_PX = 80;
const margin = { top: 6, right: 20, bottom: 0, left: 0 };
const axis = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 11 } };
const grid = <CartesianGrid vertical={false} stroke="var(--faint-line)" />;
const valueAxis = (
  <YAxis {...axis} width={44} tickCount={3} interval={0} allowDecimals={false} tickFormatter={formatCompact} />
);

function tooltip(label: (value: number) => string, format: (value: number) => string): ReactElement {
  return (
    <Tooltip
      isAnimationActive={false}
      cursor={{ stroke: 'var(--line)', fill: 'var(--hover)' }}
      position={{ y: -28 }}
      content={({ label: at, payload }) => (
        <div className="chart-tip">
          <strong>{label(Number(at))}</strong>
          {payload
            .filter(({ value }) => value)
            .map(({ name, value, color }) => (
              <p key={name}>
                <i style={{ background: color }} />
                <span className="grow muted">{name}</span> {format(Number(value))}
              </p>
            ))}
        </div>
      )}
    />
  );
}

function TimeChart({
  history,
  frame,
  series,
  format,
}: ChartProps & { series: Series[]; format: (value: number) => string }): ReactElement {
  const points = toTimeline(history.samples);
  const end = points.at(-1)?.elapsed ?? 0;
  return (
    <AreaChart {...frame} data={points} margin={margin}>
      {grid}
      <XAxis
        {...axis}
        type="number"
        dataKey="elapsed"
        height={22}
        interval={0}
        domain={[0, end]}
        ticks={timeTicks(end, Math.max(2, frame.width / TICK_SPACING_PX))}
        tickFormatter={formatClock}
      />
      {valueAxis}
      {tooltip(formatClock, format)}
      {series.map((each) => (
        <Area
          key={each.dataKey}
          {...each}
          stackId="all"
          stroke={each.fill}
          strokeWidth={series.length === 1 ? 1.5 : 0}
          fillOpacity={series.length === 1 ? 0.25 : 0.75}
          activeDot={false}
          connectNulls
          isAnimationActive={false}
        />
      ))}
    </AreaChart>
  );
}

export function RateChart(props: ChartProps): ReactElement {
  return <TimeChart {...props} series={outcomes.map(ofState)} format={formatDecimal} />;
}

export function FrontierChart(props: ChartProps): ReactElement {
  return <TimeChart {...props} series={frontierStates.map(ofState)} format={formatCount} />;
}

export function ResponseChart(props: ChartProps): ReactElement {
  const series = [{ dataKey: 'responseMs', name: t('responseTime'), fill: stateColour('queued') }];
  return <TimeChart {...props} series={series} format={formatMs} />;
}

export function StatusChart({ history, frame }: ChartProps): ReactElement {
  const stateOf = (status: number): UrlState => (status >= 400 ? 'failed' : status >= 300 ? 'redirected' : 'indexed');
  const bars = history.statuses.map((bar) => ({ ...bar, fill: stateColour(stateOf(bar.status)) }));
  return (
    <BarChart {...frame} data={bars} margin={margin}>
      {grid}
      <XAxis {...axis} dataKey="status" height={22} />
      {valueAxis}
      {tooltip((status) => `HTTP ${status}`, formatCount)}
      <Bar dataKey="responses" name={t('responses')} maxBarSize={28} minPointSize={2} isAnimationActive={false} />
    </BarChart>
  );
}

/** A chain of "next" links can be thousands deep. Beyond this many depths, one bar covers several. */
const MAX_DEPTH_BARS = 30;

export function DepthChart({ history: { depths }, frame }: ChartProps): ReactElement {
  const step = Math.ceil((depths.reduce((deepest, { depth }) => Math.max(deepest, depth), 0) + 1) / MAX_DEPTH_BARS);
  const present = orderedStates.filter((state) => depths.some(({ counts }) => counts[state] > 0));
  const bars: Record<string, number>[] = [];
  for (const { depth, counts } of depths) {
    const index = Math.floor(depth / step);
    const bar = (bars[index] ??= { depth: index * step });
    for (const state of present) bar[state] = (bar[state] ?? 0) + counts[state];
  }
  const label = (depth: number): string => `${common('depth')} ${depth}${step > 1 ? `–${depth + step - 1}` : ''}`;
  return (
    <BarChart {...frame} data={bars.filter(Boolean)} margin={margin} barCategoryGap={1}>
      {grid}
      <XAxis {...axis} dataKey="depth" height={22} interval="equidistantPreserveStart" />
      {valueAxis}
      {tooltip(label, formatCount)}
      {present.map((state) => (
        <Bar key={state} {...ofState(state)} stackId="all" maxBarSize={28} isAnimationActive={false} />
      ))}
    </BarChart>
  );
}
