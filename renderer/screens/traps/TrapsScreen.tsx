import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import { needsReview } from '../../features/traps/trap-rows.ts';
import { useCrawlId } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { Pager } from '../../ui/Pager.tsx';
import { SegmentedControl } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { TrapCard } from './TrapCard.tsx';
import { t } from './text.ts';
import './traps.css';

const PAGE_SIZE = 50;

export function TrapsScreen(): ReactElement {
  const traps = useCommand('listTraps', { crawl: useCrawlId() }, { pollMs: 2000 });
  return <Loaded query={traps}>{(rows) => <TrapList traps={rows} />}</Loaded>;
}

function TrapList({ traps }: { traps: TrapRow[] }): ReactElement {
  const selected = useNavigation((navigation) => navigation.params.trap);
  const [view, setView] = useState<'open' | 'all'>('open');
  // A trap that is blocked or allowed during this visit stays listed, so that its Undo button can be reached.
  const [reviewedBefore] = useState(() => new Set(traps.filter((trap) => !needsReview(trap)).map(({ id }) => id)));
  const pages = usePages(view);
  const offset = pages.cursor ?? 0;
  const listed = traps
    .filter((trap) => view === 'all' || needsReview(trap) || !reviewedBefore.has(trap.id))
    .toSorted(
      (a, b) =>
        Number(b.id === selected) - Number(a.id === selected) ||
        a.detectedAt - b.detectedAt ||
        a.id.localeCompare(b.id),
    );
  if (traps.length === 0) return <Empty icon={ShieldCheck} title={t('none')} hint={t('noneHint')} />;
  return (
    <div className="screen">
      <div className="row">
        <SegmentedControl
          label={t('view')}
          value={view}
          choices={[
            ['open', t('open', { total: traps.filter(needsReview).length })],
            ['all', t('all', { total: traps.length })],
          ]}
          onChange={setView}
        />
        <p className="grow note">{t('intro')}</p>
        <Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, listed.length)} />
      </div>
      {listed.length === 0 && <Empty icon={ShieldCheck} title={t('noneOpen')} />}
      {listed.slice(offset, offset + PAGE_SIZE).map((trap) => (
        <TrapCard key={trap.id} trap={trap} selected={trap.id === selected} />
      ))}
    </div>
  );
}
