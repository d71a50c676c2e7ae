import {
  Ban,
  CircleArrowDown,
  CircleCheck,
  CircleDot,
  CircleMinus,
  CirclePause,
  CircleX,
  Clock,
  Copy,
  CornerUpRight,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { countDone, countFetched, countWaiting, type Counts, type Progress, type UrlState } from '../../shared/urls.ts';
import type { DisplayPhase } from '../state/library.ts';
import { common, phaseName, stateName } from '../text/common.ts';
import { formatCount } from '../text/format.ts';
import { Select } from './fields.tsx';
import './states.css';

/** In the order in which bars and legends show them: done, then waiting, then left out. */
const icons = {
  indexed: CircleCheck,
  fetched: CircleDot,
  duplicate: Copy,
  redirected: CornerUpRight,
  failed: CircleX,
  fetching: CircleArrowDown,
  queued: Clock,
  held: CirclePause,
  blocked: Ban,
  skipped: CircleMinus,
} satisfies Record<UrlState, LucideIcon>;

export const orderedStates = Object.keys(icons) as UrlState[];

export const stateColour = (state: UrlState): string => `var(--${state})`;

export function describeCounts(counts: Counts): string {
  const present = orderedStates.filter((state) => counts[state] > 0);
  return present.map((state) => `${stateName(state)} ${formatCount(counts[state])}`).join(', ');
}

/** `named` gives the icon an accessible name, for when it has no label beside it. */
export function StateIcon({ state, named }: { state: UrlState; named?: boolean }): ReactElement {
  const Icon = icons[state];
  const name = named ? { role: 'img', 'aria-label': stateName(state) } : {};
  return <Icon style={{ color: stateColour(state) }} {...name} />;
}

export function StateLabel({ state }: { state: UrlState }): ReactElement {
  return (
    <span className="state">
      <StateIcon state={state} />
      {stateName(state)}
    </span>
  );
}

/** A stacked bar of URL counts by state. `share` is its width, from 0 to 1. */
export function StateBar(props: { counts: Counts; share?: number; description?: string }): ReactElement {
  const { counts, share = 1 } = props;
  const description = (props.description ?? describeCounts(counts)) || '0';
  return (
    <span
      className="state-bar"
      role="img"
      aria-label={description}
      title={description}
      style={{ width: `${share * 100}%` }}
    >
      {orderedStates.map(
        (state) =>
          counts[state] > 0 && <span key={state} style={{ flexGrow: counts[state], background: stateColour(state) }} />,
      )}
    </span>
  );
}

/**
 * Fetched against queued URLs. The queued part is pale, so that it looks like the empty part of the bar. Revisits that
 * wait belong to it, and every fetched state gives up its share of them.
 */
export function ProgressBar({ progress }: { progress: Progress }): ReactElement {
  const { counts } = progress;
  const shareDone = countDone(progress) / (countFetched(counts) || 1);
  const shown = { ...counts, queued: countWaiting(progress), held: 0, blocked: 0, skipped: 0 };
  for (const state of ['indexed', 'fetched', 'duplicate', 'redirected', 'failed'] as const) shown[state] *= shareDone;
  const description = describeCounts({ ...counts, queued: shown.queued, held: 0, blocked: 0, skipped: 0 });
  return (
    <span className="progress-bar">
      <StateBar counts={shown} description={description} />
    </span>
  );
}

export function Legend({ states }: { states: readonly UrlState[] }): ReactElement {
  return (
    <span className="legend">
      {states.map((state) => (
        <span key={state}>
          <i style={{ background: stateColour(state) }} />
          {stateName(state)}
        </span>
      ))}
    </span>
  );
}

export function StateFilter(props: { value: UrlState | ''; onChange: (state: UrlState | '') => void }): ReactElement {
  const choices = orderedStates.map((state) => [state, stateName(state)] as const);
  return <Select aria-label={common('state')} choices={[['', common('allStates')], ...choices]} {...props} />;
}

export function PhaseLabel({ phase }: { phase: DisplayPhase }): ReactElement {
  return <span className={`phase ${phase}`}>{phaseName(phase)}</span>;
}
