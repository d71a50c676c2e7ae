import { useState, type ReactElement } from 'react';
import { ExportName, isFolder, isTable, type ExportOptions } from '../../../shared/exports.ts';
import { desktop } from '../../api/client.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Checkbox, Field, Select, TextField, type Choices } from '../../ui/fields.tsx';
import { Notice, ProblemNotice } from '../../ui/notices.tsx';
import { ExportProgress } from './ExportProgress.tsx';
import { t } from './text.ts';
import { useExportForm } from './useExportForm.ts';

const FORMATS: Choices<ExportOptions['format']> = [
  ['csv', 'CSV'],
  ['jsonl', 'JSON Lines'],
];
const PACKINGS = ['folder', 'zip'] as const;

export function ExportDialog({ crawl, initial = 'urls' }: { crawl: string; initial?: ExportName }): ReactElement {
  const [what, setWhat] = useState(initial);
  const [format, setFormat] = useState<ExportOptions['format']>('csv');
  // A browser can download a file, but not a folder.
  const [packing, setPacking] = useState<(typeof PACKINGS)[number]>(desktop ? 'folder' : 'zip');
  const [markdown, setMarkdown] = useState(false);
  const [site, setSite] = useState('');
  const [part, setPart] = useState('');
  const assets = useCommand('getSetup', { crawl }).data?.settings.assets;
  const ofSitemap = { site: site.trim() || undefined, part: Number(part) || undefined };
  const request = {
    crawl,
    what,
    format,
    zip: packing === 'zip',
    language: language(),
    ...(what === 'pages' && { markdown }),
    ...(what === 'sitemap' && ofSitemap),
  };
  const { submit, busy, problem, running, cancel } = useExportForm(request);
  return (
    <Modal title={common('export')} onClose={cancel}>
      <form onSubmit={submit} noValidate>
        <div className="modal-body">
          <fieldset className="export-fields" disabled={running !== undefined}>
            <Field label={t('what')} hint={!isTable(what) && t(`${what}Hint`)}>
              {(control) => (
                <Select
                  {...control}
                  choices={ExportName.options.map((each) => [each, t(each)])}
                  value={what}
                  onChange={setWhat}
                />
              )}
            </Field>
            {isTable(what) && (
              <Field label={t('format')} hint={t(format)}>
                {(control) => <Select {...control} choices={FORMATS} value={format} onChange={setFormat} />}
              </Field>
            )}
            {what === 'pages' && <Checkbox label={t('withMarkdown')} value={markdown} onChange={setMarkdown} />}
            {isFolder(what) && desktop && (
              <Field label={t('format')}>
                {(control) => (
                  <Select
                    {...control}
                    choices={PACKINGS.map((each) => [each, t(each)])}
                    value={packing}
                    onChange={setPacking}
                  />
                )}
              </Field>
            )}
            {(what === 'warc' || what === 'wacz' || what === 'site') && assets && assets !== 'save' && (
              <Notice tone="warning" text={t('noAssets')} />
            )}
            {what === 'sitemap' && (
              <>
                <TextField
                  label={t('origin')}
                  hint={t('originHint')}
                  placeholder="https://example.org"
                  value={site}
                  onChange={setSite}
                />
                <TextField
                  label={t('part')}
                  hint={t('partHint')}
                  inputMode="numeric"
                  value={part}
                  onChange={(typed) => setPart(typed.replace(/\D/g, ''))}
                />
              </>
            )}
          </fieldset>
          {running && <ExportProgress running={running} />}
        </div>
        <div className="modal-foot">
          {!busy && <ProblemNotice problem={problem} />}
          <Button onClick={cancel}>{common('cancel')}</Button>
          {running ? (
            <Button variant="primary" onClick={closeDialog}>
              {t('inBackground')}
            </Button>
          ) : (
            <Button type="submit" variant="primary" aria-busy={busy}>
              {common('export')}
            </Button>
          )}
        </div>
      </form>
    </Modal>
  );
}
