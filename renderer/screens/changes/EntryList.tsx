import { CircleCheck } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import type { ChangeEntry } from '../../../shared/changes.ts';
import type { Input } from '../../../shared/commands.ts';
import { foldNames, notesOf, textsOf } from '../../../shared/text/changes.ts';
import { api } from '../../api/client.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { changeName, common } from '../../text/common.ts';
import { formatDateTime } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Address, pathOf } from '../../ui/UrlLink.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';

const PAGE_SIZE = 100;

interface Props {
  filter: Input<'listChanges'>;
  pollMs: number;
  selected: number | undefined;
  onSelect: (id: number) => void;
}

export function KindTag({ entry: { change, fold } }: { entry: ChangeEntry }): ReactElement {
  return (
    <span className={fold ? 'tag' : `tag change-${change}`}>
      {fold ? foldNames[fold][language()] : changeName(change)}
    </span>
  );
}

function gistOf(entry: ChangeEntry): string {
  const text = textsOf(entry, 3).filter(({ side }) => side === 'after' || entry.added.length === 0);
  return [...notesOf(entry, language()), ...text.map((one) => one.text)].join(' · ');
}

function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const row = (event.target as HTMLElement).closest('li');
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key]?.querySelector(
    'button',
  );
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

export function EntryList({ filter, pollMs, selected, onSelect }: Props): ReactElement {
  const pages = usePages(filter);
  const list = useCommand('listChanges', { ...filter, offset: pages.cursor, limit: PAGE_SIZE }, { pollMs });
  const total = list.data?.total ?? 0;
  const isFiltered = !!filter.containing || filter.unread || filter.change || filter.folded;
  const open = ({ id, read, fold }: ChangeEntry): void => {
    onSelect(id);
    if (!read && !fold) runAction(() => api.markChangesRead({ crawl: filter.crawl, ids: [id] }));
  };
  return (
    <Panel
      title={t('entries', { count: total })}
      tools={<Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, total)} />}
    >
      <Loaded query={list}>
        {({ changes }) =>
          changes.length === 0 ? (
            <Empty icon={isFiltered ? undefined : CircleCheck} title={isFiltered ? common('noMatch') : t('nothing')} />
          ) : (
            <ul className="entries" onKeyDown={moveByArrow}>
              {changes.map((entry) => (
                <li key={entry.id}>
                  <button type="button" aria-current={entry.id === selected} onClick={() => open(entry)}>
                    <span className="row">
                      {!entry.read && !entry.fold && <span className="unread" role="img" aria-label={t('unread')} />}
                      <span className="entry-title grow clip">{sanitize(entry.title) || pathOf(entry.url)}</span>
                      <KindTag entry={entry} />
                    </span>
                    <span className="note entry-gist">{sanitize(gistOf(entry))}</span>
                    <span className="row note">
                      <span className="grow">
                        <Address url={entry.url} />
                      </span>
                      {filter.since !== undefined && formatDateTime(entry.at)}
                    </span>
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
