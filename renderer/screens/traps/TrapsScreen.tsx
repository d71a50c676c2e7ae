import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import { useCrawlId } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { Pager } from '../../ui/Pager.tsx';
import { Segments } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { TrapCard } from './TrapCard.tsx';
import { needsALook } from '../../features/traps/trap-rows.ts';
import { t } from './text.ts';
import './traps.css';

const PAGE = 50;

export function TrapsScreen(): ReactElement {
  const traps = useCommand('listTraps', { crawl: useCrawlId() }, { pollMs: 2000 });
  return <Loaded query={traps}>{(rows) => <Inbox traps={rows} />}</Loaded>;
}

function Inbox({ traps }: { traps: TrapRow[] }): ReactElement {
  const sought = useNavigation((navigation) => navigation.focus.trap);
  const [view, setView] = useState<'open' | 'all'>('open');
  // A trap that is dealt with here stays in view, so that the ruling can be undone on its card.
  const [doneBefore] = useState(() => new Set(traps.filter((trap) => !needsALook(trap)).map(({ id }) => id)));
  const pages = usePages(view);
  const offset = pages.cursor ?? 0;
  const listed = traps
    .filter((trap) => view === 'all' || needsALook(trap) || !doneBefore.has(trap.id))
    .toSorted(
      (a, b) =>
        Number(b.id === sought) - Number(a.id === sought) || a.detectedAt - b.detectedAt || a.id.localeCompare(b.id),
    );
  if (traps.length === 0) return <Empty icon={ShieldCheck} title={t('none')} hint={t('noneHint')} />;
  return (
    <div className="screen">
      <div className="row">
        <Segments
          label={t('view')}
          value={view}
          choices={[
            ['open', t('open', { total: traps.filter(needsALook).length })],
            ['all', t('all', { total: traps.length })],
          ]}
          onChange={setView}
        />
        <p className="grow note">{t('intro')}</p>
        <Pager pages={pages} next={nextOffset(pages, PAGE, listed.length)} />
      </div>
      {listed.length === 0 && <Empty icon={ShieldCheck} title={t('noneOpen')} />}
      {listed.slice(offset, offset + PAGE).map((trap) => (
        <TrapCard key={trap.id} trap={trap} sought={trap.id === sought} />
      ))}
    </div>
  );
}
