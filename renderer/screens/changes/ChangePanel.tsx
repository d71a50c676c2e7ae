import { History, Mail, MailOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ChangeDetail } from '../../../shared/changes.ts';
import { foldNames } from '../../../shared/text/changes.ts';
import { api } from '../../api/client.ts';
import { DiffView, LayoutControl } from '../../features/changes/DiffView.tsx';
import { VersionsDialog } from '../../features/changes/VersionsDialog.tsx';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatDateTime } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Address, pathOf, UrlLink } from '../../ui/UrlLink.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Empty, Loaded, Notice } from '../../ui/notices.tsx';
import { KindTag } from './EntryList.tsx';
import { PartDialog } from './PartDialog.tsx';
import { t } from './text.ts';

type Select = (id: number) => void;

export function ChangePanel({ id, onSelect }: { id: number | undefined; onSelect: Select }): ReactElement {
  const crawl = useCrawlId();
  const detail = useCommand('showChange', id === undefined ? null : { crawl, id });
  const nothing = <Empty title={t('choose')} />;
  if (detail.data) return <Change key={detail.data.entry.id} detail={detail.data} onSelect={onSelect} />;
  return <div className="panel">{id === undefined ? nothing : <Loaded query={detail}>{() => nothing}</Loaded>}</div>;
}

function Change({ detail, onSelect }: { detail: ChangeDetail; onSelect: Select }): ReactElement {
  const crawl = useCrawlId();
  const { entry, rows, folded, foldedTotal, copyOf } = detail;
  const { id, url, fold, read } = entry;
  const [showsFolded, showFolded] = useState(false);
  const foldedRows = fold ? 0 : rows.filter((row) => row.fold).length;
  const tools = (
    <>
      {entry.change === 'changed' && <LayoutControl />}
      <Button
        icon={History}
        label={t('versions')}
        onClick={() => showDialog(<VersionsDialog crawl={crawl} url={url} />)}
      />
      {!fold && (
        <Button
          icon={read ? Mail : MailOpen}
          label={t(read ? 'markUnread' : 'markRead')}
          onClick={() => runAction(() => api.markChangesRead({ crawl, ids: [id], read: !read }))}
        />
      )}
    </>
  );
  return (
    <Panel className="change" title={sanitize(entry.title) || pathOf(url)} tools={tools}>
      <div className="panel-body">
        <p className="row">
          <KindTag entry={entry} />
          <UrlLink url={url} />
          <span className="grow" />
          <span className="note change-time">{formatDateTime(entry.at)}</span>
        </p>
        {fold && <Notice tone="info" text={t(fold)} />}
        {copyOf && (
          <p className="row note">
            {t('copyOf')} <UrlLink url={copyOf} />
          </p>
        )}
        <DiffView
          diff={{ ...detail, rows: rows.filter((row) => showsFolded || fold || !row.fold) }}
          isOneSided={entry.change !== 'changed'}
          onPart={(row) => showDialog(<PartDialog crawl={crawl} url={url} row={row} />)}
        />
        {foldedRows > 0 && (
          <Checkbox label={t('showFolded', { count: foldedRows })} value={showsFolded} onChange={showFolded} />
        )}
        {foldedTotal > 0 && (
          <details>
            <summary>{t('foldedUnder', { count: foldedTotal })}</summary>
            <ul className="lines">
              {folded.map((other) => (
                <li key={other.id}>
                  <span className="tag">{foldNames[other.fold][language()]}</span>
                  <Button variant="link" onClick={() => onSelect(other.id)}>
                    <Address url={other.url} />
                  </Button>
                </li>
              ))}
              {foldedTotal > folded.length && (
                <li className="muted">{common('andMore', { count: foldedTotal - folded.length })}</li>
              )}
            </ul>
          </details>
        )}
      </div>
    </Panel>
  );
}
