import { TriangleAlert } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { sumCounts } from '../../util/counts.ts';
import { useCrawlId } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatCount } from '../../text/format.ts';
import { readable } from '../../text/sanitize.ts';
import { trapName } from '../../features/traps/trap-rows.ts';
import { Panel } from '../../ui/Panel.tsx';
import { pathOf } from '../../ui/UrlLink.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { describeCounts, Legend, orderedStates, stateColour } from '../../ui/states.tsx';
import { useAttention, useFrozen } from '../../ui/freeze.ts';
import { useBox } from '../../ui/useElementSize.ts';
import { findRegions, type Region } from './sections.ts';
import { t } from './text.ts';
import { layOutTiles, type Rectangle } from './treemap.ts';

const PATTERNS_READ = 600;
const MOST_TILES = 24;

/** A held trap is kept small, so tiles grow with the root of their size; otherwise it would be a speck. */
const weightOf = ({ counts }: Region): number => Math.sqrt(sumCounts(counts));

export function SitePicture({ pollMs }: { pollMs: number | undefined }): ReactElement {
  const crawl = useCrawlId();
  const [ref, size] = useBox();
  const [attended, attention] = useAttention();
  const patterns = useCommand('listPatterns', { crawl, order: 'size', limit: PATTERNS_READ }, { pollMs });
  const cutShort = (patterns.data?.total ?? 0) > PATTERNS_READ;
  const hosts = useCommand('listHosts', cutShort ? { crawl, limit: MOST_TILES } : null, { pollMs }).data;
  const traps = useCommand('listTraps', { crawl }).data;
  const latest = useMemo(
    () => findRegions(patterns.data?.rows ?? [], traps ?? [], hosts?.rows).slice(0, MOST_TILES),
    [patterns.data, traps, hosts],
  );
  const rows = useFrozen(latest, attended && latest.length > 0);
  const places = layOutTiles(rows.map(weightOf), size);
  const kindOf = (region: Region): string | undefined => {
    const trap = traps?.find(({ id }) => id === region.trap);
    return trap && trapName(trap);
  };
  const oneHost = rows.every(({ host }) => host === rows[0]?.host);
  const states = orderedStates.filter((state) => state !== 'fetching' && rows.some(({ counts }) => counts[state] > 0));
  return (
    <Panel title={t('site')} tools={<Legend states={states} />}>
      <div ref={ref} className="site-picture" {...attention}>
        <Loaded query={patterns}>
          {() =>
            rows.length === 0 ? (
              <Empty title={t('noSamples')} />
            ) : (
              rows.map((region, index) => (
                <Tile
                  key={region.trap ?? region.name}
                  region={region}
                  place={places[index]}
                  kind={kindOf(region)}
                  oneHost={oneHost}
                />
              ))
            )
          }
        </Loaded>
      </div>
    </Panel>
  );
}

/** Bands of colour, one for each state, as wide as its share. */
function bands({ counts }: Region): string {
  const total = sumCounts(counts);
  let reached = 0;
  const stops = orderedStates
    .filter((state) => counts[state] > 0)
    .map((state) => `${stateColour(state)} 0 ${((reached += counts[state]) / total) * 100}%`);
  return `linear-gradient(90deg, ${stops.join(', ')})`;
}

interface TileProps {
  region: Region;
  place: Rectangle | undefined;
  /** The kind of trap that it is. */
  kind: string | undefined;
  /** Then its name would only be repeated on every tile. */
  oneHost: boolean;
}

function Tile({ region, place, kind, oneHost }: TileProps): ReactElement {
  const { name, host, pattern, trap, counts } = region;
  const description = `${readable(name)}\n${describeCounts(counts)}`;
  const rest = name === `${host}/…`;
  const heading = kind ?? (rest ? (oneHost ? t('otherPages') : host) : pathOf(name));
  const detail = kind ? pathOf(name) : !rest && !oneHost && host;
  return (
    <button
      type="button"
      className={trap ? 'tile trapped' : 'tile'}
      style={{ ...place, backgroundImage: bands(region) }}
      title={description}
      onClick={() => (trap ? showScreen('traps', { trap }) : showScreen('frontier', { host, pattern }))}
    >
      <span>
        <span className="tile-path">
          {trap && <TriangleAlert />}
          <span className="clip">{heading}</span>
        </span>
        <span className="tile-size clip">
          {formatCount(sumCounts(counts))}
          {detail && ` · ${detail}`}
        </span>
      </span>
    </button>
  );
}
