import { useState, type ReactElement } from 'react';
import type { PageVersion } from '../../../shared/changes.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatMoment } from '../../text/format.ts';
import { Modal } from '../../ui/Modal.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/notices.tsx';
import { DiffView, LayoutControl } from './DiffView.tsx';
import { t } from './text.ts';

interface Page {
  crawl: string;
  url: string;
}

/** Any two stored versions of a page. */
export function VersionsDialog(page: Page): ReactElement {
  const versions = useCommand('listVersions', page);
  return (
    <Modal title={t('versionsTitle')} shape="full" closeOnOutsideClick>
      <div className="modal-body">
        <Address url={page.url} />
        <Loaded query={versions}>{(all) => <Comparison page={page} versions={all} />}</Loaded>
      </div>
    </Modal>
  );
}

function Comparison({ page, versions }: { page: Page; versions: PageVersion[] }): ReactElement {
  const [after, setAfter] = useState(versions[0]?.fetch);
  const [before, setBefore] = useState(versions[1]?.fetch ?? after);
  const [isWhole, setWhole] = useState(false);
  const diff = useCommand('compareVersions', { ...page, before, after });
  const choices = versions.map(({ fetch, at, status }, age) => {
    const name = t('version', { number: versions.length - age, time: formatMoment(at) });
    return [String(fetch), status === 200 ? name : `${name} (HTTP ${status})`] as const;
  });
  return (
    <>
      <div className="row wrap">
        <Select
          aria-label={t('before')}
          choices={choices}
          value={String(before)}
          onChange={(id) => setBefore(Number(id))}
        />
        →
        <Select
          aria-label={t('after')}
          choices={choices}
          value={String(after)}
          onChange={(id) => setAfter(Number(id))}
        />
        <Checkbox label={t('wholePage')} value={isWhole} onChange={setWhole} />
        <span className="grow" />
        <LayoutControl />
      </div>
      <Loaded query={diff}>
        {({ rows, ...rest }) => (
          <DiffView diff={{ ...rest, rows: rows.filter(({ spans }) => isWhole || spans.some(({ side }) => side)) }} />
        )}
      </Loaded>
    </>
  );
}
