import type { ReactElement } from 'react';
import { describeMissing, type Completeness, type MissingFile } from '../../../shared/completeness.ts';
import { toProblem } from '../../../shared/problem.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { common } from '../../text/common.ts';
import { formatCount } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Clipped, Table, type Column } from '../../ui/Table.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { ProblemNotice } from '../../ui/notices.tsx';
import { useCrawlId } from '../../state/library.ts';
import { inspect } from '../../state/navigation.ts';
import { FetchMissingButton } from './FetchMissingButton.tsx';
import { t } from './text.ts';
import { LISTED_FILES, useCompleteness } from './useCompleteness.ts';
import './completeness.css';

export function summaryOf({ total, fetchable, checkedPages, incompletePages }: Completeness): string {
  if (total === 0) return t('whole', { count: checkedPages });
  const lacking = t('lacking', { count: total, pages: incompletePages, checked: checkedPages });
  return `${lacking} ${fetchable > 0 ? t('fetchable', { count: fetchable }) : t('noneFetchable')}`;
}

/** The inspector lies under a dialog, so this one makes way. */
function InspectLink({ url }: { url: string }): ReactElement {
  const crawl = useCrawlId();
  const open = (): void => {
    closeDialog();
    inspect(crawl, url);
  };
  return (
    <Button variant="link" aria-label={decodeAndSanitize(url)} onClick={open}>
      <Address url={url} />
    </Button>
  );
}

const columns = (): Column<MissingFile>[] => [
  { title: t('file'), width: '32%', cell: ({ url }) => <InspectLink url={url} /> },
  {
    title: t('reason'),
    cell: (file) => <Clipped text={decodeAndSanitize(describeMissing(file, language()))} muted={!file.fetchable} />,
  },
  { title: t('neededBy'), width: '24%', cell: ({ page }) => <InspectLink url={page} /> },
  { title: t('pages'), width: 72, kind: 'number', cell: ({ pages }) => formatCount(pages) },
];

/** What the saved pages need and lack. */
export function CompletenessDialog(): ReactElement {
  const { data: check, error } = useCompleteness();
  return (
    <Modal title={t('title')} shape={check?.total ? 'full' : 'narrow'}>
      <div className="modal-body completeness">
        <p role="status">
          {check?.done ? summaryOf(check) : !error && t('checking', { count: check?.checkedPages ?? 0 })}
        </p>
        <Table
          label={t('missing')}
          columns={columns()}
          rows={check?.missing ?? []}
          keyOf={({ url }) => url}
          empty={null}
        />
      </div>
      <div className="modal-foot">
        <ProblemNotice problem={error ? toProblem(error) : undefined} />
        <p className="note grow">{check && check.total > LISTED_FILES && t('firstOnly', { count: LISTED_FILES })}</p>
        <Button onClick={closeDialog}>{common('close')}</Button>
        {check && check.fetchable > 0 && <FetchMissingButton disabled={!check.done} onDone={closeDialog} />}
      </div>
    </Modal>
  );
}
