import { TriangleAlert } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { trapName } from '../../features/traps/trap-rows.ts';
import { useCrawlId } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatCount } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Panel } from '../../ui/Panel.tsx';
import { pathOf } from '../../ui/UrlLink.tsx';
import { useFrozen, useHoverOrFocus } from '../../ui/freeze.ts';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { describeCounts, Legend, orderedStates, stateColour } from '../../ui/states.tsx';
import { useElementSize } from '../../ui/useElementSize.ts';
import { sumCounts } from '../../util/counts.ts';
import { findSections, type SiteSection } from './sections.ts';
import { t } from './text.ts';
import { layOutTiles, type Rectangle } from './treemap.ts';

const MAX_LOADED_PATTERNS = 600;
const MAX_TILES = 24;

/** Area follows the square root of the URL count. Otherwise a trap that was held early would be too small to see. */
const weightOf = ({ counts }: SiteSection): number => Math.sqrt(sumCounts(counts));

export function SiteTreemap({ pollMs }: { pollMs: number | undefined }): ReactElement {
  const crawl = useCrawlId();
  const [ref, size] = useElementSize();
  const [inUse, inUseHandlers] = useHoverOrFocus();
  const patterns = useCommand('listPatterns', { crawl, order: 'size', limit: MAX_LOADED_PATTERNS }, { pollMs });
  const truncated = (patterns.data?.total ?? 0) > MAX_LOADED_PATTERNS;
  const hosts = useCommand('listHosts', truncated ? { crawl, limit: MAX_TILES } : null, { pollMs }).data;
  const traps = useCommand('listTraps', { crawl }).data;
  const latest = useMemo(
    () => findSections(patterns.data?.rows ?? [], traps ?? [], hosts?.rows).slice(0, MAX_TILES),
    [patterns.data, traps, hosts],
  );
  const rows = useFrozen(latest, inUse && latest.length > 0);
  const rectangles = layOutTiles(rows.map(weightOf), size);
  const trapNameOf = (section: SiteSection): string | undefined => {
    const trap = traps?.find(({ id }) => id === section.trap);
    return trap && trapName(trap);
  };
  const oneHost = rows.every(({ host }) => host === rows[0]?.host);
  const states = orderedStates.filter((state) => state !== 'fetching' && rows.some(({ counts }) => counts[state] > 0));
  return (
    <Panel title={t('site')} tools={<Legend states={states} />}>
      <div ref={ref} className="treemap" {...inUseHandlers}>
        <Loaded query={patterns}>
          {() =>
            rows.length === 0 ? (
              <Empty title={t('noSamples')} />
            ) : (
              rows.map((section, index) => (
                <Tile
                  key={section.trap ?? section.name}
                  section={section}
                  rectangle={rectangles[index]}
                  kind={trapNameOf(section)}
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

/** A CSS gradient with one band of colour for each URL state, as wide as that state's share. */
function bands({ counts }: SiteSection): string {
  const total = sumCounts(counts);
  let reached = 0;
  const stops = orderedStates
    .filter((state) => counts[state] > 0)
    .map((state) => `${stateColour(state)} 0 ${((reached += counts[state]) / total) * 100}%`);
  return `linear-gradient(90deg, ${stops.join(', ')})`;
}

interface TileProps {
  section: SiteSection;
  rectangle: Rectangle | undefined;
  /** The name of its kind of trap, if it is one. */
  kind: string | undefined;
  /** All tiles are of one host, so its name is left out. */
  oneHost: boolean;
}

function Tile({ section, rectangle, kind, oneHost }: TileProps): ReactElement {
  const { name, host, pattern, trap, counts } = section;
  const description = `${decodeAndSanitize(name)}\n${describeCounts(counts)}`;
  const rest = name === `${host}/…`;
  const heading = kind ?? (rest ? (oneHost ? t('otherPages') : host) : pathOf(name));
  const detail = kind ? pathOf(name) : !rest && !oneHost && host;
  return (
    <button
      type="button"
      className={trap ? 'tile trapped' : 'tile'}
      style={{ ...rectangle, backgroundImage: bands(section) }}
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
