import { useState, type ReactElement } from 'react';
import type { DiffRow } from '../../../shared/changes.ts';
import { api } from '../../api/client.ts';
import { Spans } from '../../features/changes/DiffView.tsx';
import { announce } from '../../features/rules/actions.ts';
import { sanitize } from '../../text/sanitize.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { Field, SegmentedControl, Select } from '../../ui/fields.tsx';
import { t } from './text.ts';

const COMMANDS = ['ignorePart', 'watchPart'] as const;

export function PartDialog({ crawl, url, row }: { crawl: string; url: string; row: DiffRow }): ReactElement {
  const host = new URL(url).hostname;
  const [command, setCommand] = useState(COMMANDS[row.fold && row.fold !== 'repeat' ? 1 : 0]);
  const [part, setPart] = useState(row.parts[0] ?? '');
  // A bare `p` is every paragraph, which few would want to ignore on a whole site.
  const [where, setWhere] = useState(/[#.["][^>]*$/.test(part) ? host : url);
  async function save(): Promise<void> {
    const { action } = await api[command]({ crawl, rule: `${where} ${part}` });
    announce(crawl, action, t(`${command}Done`, { part }));
  }
  return (
    <FormDialog title={t('partTitle')} action={t(command)} onSubmit={save}>
      <p className="part-sample">
        <Spans spans={row.spans} />
      </p>
      <div className="stack tight">
        <SegmentedControl
          label={t('rule')}
          value={command}
          choices={COMMANDS.map((one) => [one, t(one)])}
          onChange={setCommand}
        />
        <p className="note">{t(`${command}Hint`)}</p>
      </div>
      <Field label={t('which')} hint={t(part.endsWith('"') ? 'whichValueHint' : 'whichHint')}>
        {(control) => (
          <Select
            {...control}
            className="mono"
            choices={row.parts.map((one) => [one, sanitize(one)])}
            value={part}
            onChange={setPart}
          />
        )}
      </Field>
      <Field label={t('where')}>
        {(control) => (
          <Select
            {...control}
            choices={[
              [host, t('wholeSite', { host })],
              [url, t('thisPage')],
            ]}
            value={where}
            onChange={setWhere}
          />
        )}
      </Field>
    </FormDialog>
  );
}
