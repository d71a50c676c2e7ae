import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import type { Counts } from '../../../shared/urls.ts';
import { trapName } from '../../features/traps/trap-rows.ts';
import { showScreen } from '../../state/navigation.ts';
import { formatCount } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { pathOf } from '../../ui/UrlLink.tsx';
import { describeCounts, orderedStates, stateColour } from '../../ui/states.tsx';
import { sumCounts } from '../../util/counts.ts';
import type { SiteSection } from './sections.ts';
import { t } from './text.ts';
import type { Rectangle } from './treemap.ts';

/** A CSS gradient with one band of colour for each URL state, as wide as that state's share. */
function bands(counts: Counts): string {
  const total = sumCounts(counts);
  let reached = 0;
  const stops = orderedStates
    .filter((state) => counts[state] > 0)
    .map((state) => `${stateColour(state)} 0 ${((reached += counts[state]) / total) * 100}%`);
  return `linear-gradient(90deg, ${stops.join(', ')})`;
}

interface TileProps {
  /** In full, for the tooltip. */
  name: string;
  heading: string;
  detail?: string;
  counts: Counts;
  trapped?: boolean;
  rectangle: Rectangle | undefined;
  onClick: () => void;
}

export function Tile({ name, heading, detail, counts, trapped, rectangle, onClick }: TileProps): ReactElement {
  return (
    <button
      type="button"
      className={trapped ? 'tile trapped' : 'tile'}
      style={{ ...rectangle, backgroundImage: bands(counts) }}
      title={`${decodeAndSanitize(name)}\n${describeCounts(counts)}`}
      onClick={onClick}
    >
      <span>
        <span className="tile-path">
          {trapped && <TriangleAlert />}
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

/** The pattern `/{name}` is the home page and the pages beside it. */
function headingOf({ name, host }: SiteSection): string {
  if (name === `${host}/…`) return t('otherPages');
  return pathOf(name) === '/{name}' ? t('topPages') : pathOf(name);
}

interface SectionTileProps {
  section: SiteSection;
  rectangle: Rectangle | undefined;
  traps: TrapRow[];
}

export function SectionTile({ section, rectangle, traps }: SectionTileProps): ReactElement {
  const { name, host, pattern, counts } = section;
  const trap = traps.find(({ id }) => id === section.trap);
  return (
    <Tile
      {...{ name, counts, rectangle }}
      heading={trap ? trapName(trap) : headingOf(section)}
      detail={trap && pathOf(name)}
      trapped={trap !== undefined}
      onClick={() => (trap ? showScreen('traps', { trap: trap.id }) : showScreen('frontier', { host, pattern }))}
    />
  );
}
