import { CheckCheck, Download, FileDiff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { NewsKind, type SiteVisit } from '../../../shared/changes.ts';
import { api } from '../../api/client.ts';
import { recrawlWith } from '../../features/crawls/actions.tsx';
import { exportToFile } from '../../features/export/actions.ts';
import { useCrawlId, useIsRunning } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { changeName, common } from '../../text/common.ts';
import { formatCount, formatDateTime } from '../../text/format.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Checkbox, FilterInput, SegmentedControl, Select, type Choices } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { ChangePanel } from './ChangePanel.tsx';
import { EntryList } from './EntryList.tsx';
import './changes.css';
import { t } from './text.ts';

const POLL_MS = 3000;
type Kind = NewsKind | 'all' | 'folded';

export function ChangesScreen(): ReactElement {
  const crawl = useCrawlId();
  const isRunning = useIsRunning(crawl);
  const visits = useCommand('listVisits', { crawl }, { pollMs: POLL_MS });
  return (
    <Loaded query={visits}>
      {(all) =>
        all.length > 0 ? (
          <History key={crawl} visits={all} />
        ) : (
          <div className="screen">
            <Empty icon={FileDiff} title={t('noVisit')} hint={t('noVisitHint')}>
              <Button disabled={isRunning} onClick={() => recrawlWith(crawl, {})}>
                {common('recrawl')}
              </Button>
            </Empty>
          </div>
        )
      }
    </Loaded>
  );
}

function visitName({ startedAt, unread }: SiteVisit): string {
  const time = formatDateTime(startedAt);
  return unread > 0 ? t('visitWithUnread', { time, count: unread }) : time;
}

function kindChoices(visits: SiteVisit[]): Choices<Kind> {
  const count = (kind: NewsKind | 'folded'): string => formatCount(visits.reduce((sum, visit) => sum + visit[kind], 0));
  return [
    ['all', t('all')],
    ...NewsKind.options.map((kind) => [kind, `${changeName(kind)} ${count(kind)}`] as const),
    ['folded', `${t('folded')} ${count('folded')}`],
  ];
}

function History({ visits }: { visits: SiteVisit[] }): ReactElement {
  const crawl = useCrawlId();
  const opensWith = useNavigation(({ params }) => params.change);
  const [chosenVisit, chooseVisit] = useState<string>();
  const [kind, setKind] = useState<Kind>(opensWith === 'unchanged' ? 'folded' : (opensWith ?? 'all'));
  const [typed, setTyped] = useState('');
  const [unread, setUnread] = useState(false);
  const [selected, select] = useState<number>();
  const visit = chosenVisit ?? String(visits[0]?.visit);
  const period = visit === 'all' ? { since: 0 } : { visit: Number(visit) };
  const shown = visits.filter((one) => visit === 'all' || String(one.visit) === visit);
  const filter = {
    ...{ crawl, ...period, unread, containing: useDebounced(typed, 200) },
    ...(kind === 'folded' ? { folded: true } : kind !== 'all' && { change: kind }),
  };
  return (
    <div className="screen">
      <div className="row wrap">
        <Select
          className="visits"
          aria-label={t('visit')}
          value={visit}
          choices={[...visits.map((one) => [String(one.visit), visitName(one)] as const), ['all', t('allVisits')]]}
          onChange={chooseVisit}
        />
        <SegmentedControl label={t('kind')} value={kind} choices={kindChoices(shown)} onChange={setKind} />
        <FilterInput label={t('filter')} value={typed} onChange={setTyped} />
        <Checkbox label={t('unreadOnly')} value={unread} onChange={setUnread} />
        <span className="grow" />
        <Button
          icon={CheckCheck}
          label={t('markAllRead')}
          disabled={kind === 'folded' || shown.every((one) => one.unread === 0)}
          onClick={() => runAction(() => api.markChangesRead(filter))}
        />
        <Button
          icon={Download}
          label={t('digest')}
          onClick={() => runAction(() => exportToFile({ crawl, what: 'changes', language: language(), ...period }))}
        />
      </div>
      <div className="changes">
        <EntryList filter={filter} pollMs={POLL_MS} selected={selected} onSelect={select} />
        <ChangePanel id={selected} onSelect={select} />
      </div>
    </div>
  );
}
