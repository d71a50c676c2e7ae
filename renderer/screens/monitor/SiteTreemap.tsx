import { ArrowLeft } from 'lucide-react';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import type { Counts } from '../../../shared/urls.ts';
import { trapName } from '../../features/traps/trap-rows.ts';
import { useCrawlId } from '../../state/library.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatCount } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { useFrozen, useHoverOrFocus } from '../../ui/freeze.ts';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { describeCounts, Legend, orderedStates } from '../../ui/states.tsx';
import { useElementSize, type Size } from '../../ui/useElementSize.ts';
import { addCounts, sumCounts } from '../../util/counts.ts';
import { SectionTile, Tile } from './Tile.tsx';
import { fitSections, groupSections, type HostGroup } from './host-groups.ts';
import { t } from './text.ts';
import { layOutTiles, type Rectangle } from './treemap.ts';

const MAX_LOADED_PATTERNS = 600;
const MAX_LOADED_HOSTS = 500;
const MAX_HOST_TILES = 36;
const MAX_SECTION_TILES = 24;
/** The space that a section needs for its label, and that a host's name takes above its sections. */
const SECTION_SIZE = { width: 76, height: 34 };
const HOST_HEADING_HEIGHT = 20;

/** Area follows the square root of the URL count. Otherwise a trap that was held early would be too small to see. */
const weightOf = ({ counts }: { counts: Counts }): number => Math.sqrt(sumCounts(counts));

/** "The site": a tile for each host with its sections inside. A click on a host gives it the whole panel. */
export function SiteTreemap({ pollMs, traps }: { pollMs: number | undefined; traps: TrapRow[] }): ReactElement {
  const crawl = useCrawlId();
  const [ref, size] = useElementSize();
  const [inUse, inUseHandlers] = useHoverOrFocus();
  const [host, setHost] = useState<string>();
  const patterns = useCommand('listPatterns', { crawl, host, order: 'size', limit: MAX_LOADED_PATTERNS }, { pollMs });
  const truncated = (patterns.data?.total ?? 0) > MAX_LOADED_PATTERNS;
  const hosts = useCommand('listHosts', truncated ? { crawl, filter: host, limit: MAX_LOADED_HOSTS } : null, {
    pollMs,
  });
  const latest = useMemo(
    () => groupSections(patterns.data?.rows ?? [], traps, hosts.data?.rows),
    [patterns.data, traps, hosts.data],
  );
  const all = useFrozen(latest, inUse && latest.length > 0 && !patterns.isPlaceholderData);
  const groups = all.filter((group) => host === undefined || group.host === host);
  const states = orderedStates.filter(
    (state) => state !== 'fetching' && groups.some(({ counts }) => counts[state] > 0),
  );
  const tools = (
    <>
      {host !== undefined && (
        <Button variant="quiet" icon={ArrowLeft} onClick={() => setHost(undefined)}>
          {common('allHosts')}
        </Button>
      )}
      <Legend states={states} />
    </>
  );
  const [first] = groups;
  const hostCount = Math.max(groups.length, hosts.data?.total ?? 0);
  return (
    <Panel title={host ?? t('site')} tools={tools}>
      <div ref={ref} className="treemap" {...inUseHandlers}>
        <Loaded query={patterns}>
          {() => {
            if (!first) return <Empty title={t('noSamples')} />;
            if (groups.length > 1) return <HostTiles {...{ groups, hostCount, size, traps }} onOpen={setHost} />;
            return <SectionTiles group={first} limit={MAX_SECTION_TILES} {...{ size, traps }} />;
          }}
        </Loaded>
      </div>
    </Panel>
  );
}

function SectionTiles(props: { group: HostGroup; limit: number; size: Size; traps: TrapRow[] }): ReactNode {
  const sections = fitSections(props.group, props.limit);
  const rectangles = layOutTiles(sections.map(weightOf), props.size);
  return sections.map((section, index) => (
    <SectionTile
      key={section.trap ?? section.name}
      section={section}
      rectangle={rectangles[index]}
      traps={props.traps}
    />
  ));
}

interface HostTilesProps {
  groups: HostGroup[];
  hostCount: number;
  size: Size;
  traps: TrapRow[];
  onOpen: (host: string) => void;
}

function HostTiles({ groups, hostCount, size, traps, onOpen }: HostTilesProps): ReactElement {
  const hasTrap = ({ sections }: HostGroup): boolean => sections.some(({ trap }) => trap);
  const trapsFirst = groups.toSorted((a, b) => Number(hasTrap(b)) - Number(hasTrap(a)));
  const leftOut = groups.length > MAX_HOST_TILES ? trapsFirst.slice(MAX_HOST_TILES - 1) : [];
  const shown = groups.filter((group) => !leftOut.includes(group));
  const others = leftOut.length === 0 ? [] : [{ counts: addCounts(leftOut) }];
  // A host with a trap is what the operator looks for, so it gets at least the room of an average one.
  const meanWeight = shown.reduce((sum, group) => sum + weightOf(group), 0) / shown.length;
  const weights = shown.map((group) => Math.max(weightOf(group), hasTrap(group) ? meanWeight : 0));
  const rectangles = layOutTiles([...weights, ...others.map(weightOf)], size);
  const name = t('otherHosts', { count: hostCount - shown.length });
  return (
    <>
      {shown.map((group, index) => (
        <HostTile
          key={group.host}
          {...{ group, traps }}
          rectangle={rectangles[index]}
          onOpen={() => onOpen(group.host)}
        />
      ))}
      {others.map(({ counts }) => (
        <Tile
          key=""
          {...{ name, counts }}
          heading={name}
          rectangle={rectangles.at(-1)}
          onClick={() => showScreen('hosts')}
        />
      ))}
    </>
  );
}

interface HostTileProps {
  group: HostGroup;
  rectangle: Rectangle | undefined;
  traps: TrapRow[];
  onOpen: () => void;
}

/** A host with no room for two sections is one tile, which names its largest trap. */
function HostTile({ group, rectangle, traps, onOpen }: HostTileProps): ReactElement {
  const { host, counts, sections } = group;
  const size = { width: (rectangle?.width ?? 0) - 4, height: (rectangle?.height ?? 0) - HOST_HEADING_HEIGHT - 2 };
  const room = Math.floor(size.width / SECTION_SIZE.width) * Math.floor(size.height / SECTION_SIZE.height);
  if (room < 2) {
    const trap = traps.find(({ id }) => id === sections.find((section) => section.trap)?.trap);
    const marks = trap && { trapped: true, detail: trapName(trap) };
    return <Tile name={host} heading={host} {...{ counts, rectangle, ...marks }} onClick={onOpen} />;
  }
  return (
    <div className="host-tile" role="group" aria-label={host} style={rectangle}>
      <button type="button" title={`${host}\n${describeCounts(counts)}`} onClick={onOpen}>
        <strong className="clip">{host}</strong>
        {formatCount(sumCounts(counts))}
      </button>
      <div>
        <SectionTiles limit={Math.min(room, MAX_SECTION_TILES)} {...{ group, size, traps }} />
      </div>
    </div>
  );
}
