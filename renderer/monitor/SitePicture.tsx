import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PatternRow } from '../../shared/progress.ts';
import { useCrawlId } from '../state/library.ts';
import { showScreen } from '../state/navigation.ts';
import { useQuery } from '../state/useQuery.ts';
import { formatCount } from '../text/format.ts';
import { readable } from '../text/hostile.ts';
import { trapOver } from '../traps/standing.ts';
import { Empty, Loaded } from '../ui/notices.tsx';
import { Panel } from '../ui/Panel.tsx';
import { describeCounts, Legend, orderedStates, stateColour, sumCounts } from '../ui/states.tsx';
import { useAttention, useFrozen } from '../ui/steady.ts';
import { pathOf } from '../ui/UrlLink.tsx';
import { useBox } from '../ui/useBox.ts';
import { t } from './text.ts';
import { divide, type Rectangle } from './treemap.ts';

const MOST_TILES = 24;

/** A held trap is kept small, so tiles grow with the root of their size; otherwise it would be a speck. */
const weightOf = ({ counts }: PatternRow): number => Math.sqrt(sumCounts(counts));

export function SitePicture({ everyMs }: { everyMs: number | undefined }): ReactElement {
  const crawl = useCrawlId();
  const [ref, size] = useBox();
  const [attended, attention] = useAttention();
  const latest = useQuery('listPatterns', { crawl, order: 'size', limit: MOST_TILES }, { everyMs });
  const patterns = useFrozen(latest, attended && Boolean(latest.data?.total));
  const traps = useQuery('listTraps', { crawl }).data ?? [];
  const rows = patterns.data?.rows.filter(weightOf) ?? [];
  const places = divide(rows.map(weightOf), { left: 0, top: 0, ...size });
  const states = orderedStates.filter((state) => state !== 'fetching' && rows.some(({ counts }) => counts[state] > 0));
  return (
    <Panel title={t('site')} tools={<Legend states={states} />}>
      <div ref={ref} className="site-picture" {...attention}>
        <Loaded query={patterns}>
          {() =>
            rows.length === 0 ? (
              <Empty title={t('noSamples')} />
            ) : (
              rows.map((row, index) => (
                <Tile key={row.pattern} row={row} place={places[index]} trap={trapOver(row, traps)?.id} />
              ))
            )
          }
        </Loaded>
      </div>
    </Panel>
  );
}

/** Bands of colour, one for each state, as wide as its share. */
function bands({ counts }: PatternRow): string {
  const total = sumCounts(counts);
  let reached = 0;
  const stops = orderedStates
    .filter((state) => counts[state] > 0)
    .map((state) => `${stateColour(state)} 0 ${((reached += counts[state]) / total) * 100}%`);
  return `linear-gradient(90deg, ${stops.join(', ')})`;
}

function Tile({
  row,
  place,
  trap,
}: {
  row: PatternRow;
  place: Rectangle | undefined;
  trap: string | undefined;
}): ReactElement {
  const { host, pattern, counts } = row;
  const description = `${readable(pattern)}\n${describeCounts(counts)}`;
  return (
    <button
      type="button"
      className={trap ? 'tile trapped' : 'tile'}
      style={{ ...place, backgroundImage: bands(row) }}
      title={description}
      aria-label={description}
      onClick={() => (trap ? showScreen('traps', { trap }) : showScreen('frontier', { host, pattern }))}
    >
      <span>
        <span className="tile-path">
          {trap && <TriangleAlert />}
          <span className="clip">{pathOf(pattern)}</span>
        </span>
        <span className="tile-size clip">
          {formatCount(sumCounts(counts))} · {host}
        </span>
      </span>
    </button>
  );
}
