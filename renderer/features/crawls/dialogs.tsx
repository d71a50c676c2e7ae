import { useState, type ReactElement } from 'react';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { api } from '../../api/client.ts';
import { loadLibrary } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { common } from '../../text/common.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { TextDialog } from '../../ui/TextDialog.tsx';
import { Field, Select } from '../../ui/fields.tsx';
import { t } from './text.ts';

interface Props {
  summary: CrawlSummary;
}

export function RenameDialog({ summary }: Props): ReactElement {
  const rename = (name: string): Promise<void> => api.renameCrawl({ crawl: summary.id, name }).then(loadLibrary);
  return (
    <TextDialog
      title={t('renameTitle')}
      label={t('name')}
      action={common('save')}
      initial={summary.name}
      onSubmit={rename}
    />
  );
}

export function DeleteDialog({ summary: { id, name } }: Props): ReactElement {
  const remove = async (): Promise<void> => {
    if (useNavigation.getState().crawl === id) useNavigation.setState({ crawl: null, screen: 'library' });
    await api.deleteCrawl({ crawl: id });
    await loadLibrary();
  };
  return (
    <FormDialog title={t('deleteTitle', { name })} action={t('deletePermanently')} danger onSubmit={remove}>
      <p>{t('deleteWarning')}</p>
      <code className="muted">{id}</code>
    </FormDialog>
  );
}

const SCHEDULE_HOURS = [0, 1, 6, 12, 24, 7 * 24, 30 * 24];

function describeSchedule(hours: number): string {
  if (hours === 0) return t('never');
  return hours % 24 === 0 ? t('everyDays', { count: hours / 24 }) : t('everyHours', { count: hours });
}

export function ScheduleDialog({ summary }: Props): ReactElement {
  const saved = summary.recrawlEveryHours ?? 0;
  const [hours, setHours] = useState(String(saved));
  const choices = [...new Set([...SCHEDULE_HOURS, saved])].map(
    (each) => [String(each), describeSchedule(each)] as const,
  );
  const save = (): Promise<void> =>
    api.scheduleRecrawl({ crawl: summary.id, everyHours: Number(hours) || null }).then(loadLibrary);
  return (
    <FormDialog title={t('scheduleTitle')} action={common('save')} onSubmit={save}>
      <Field label={common('recrawl')} hint={t('scheduleHint')}>
        {(control) => <Select {...control} choices={choices} value={hours} onChange={setHours} />}
      </Field>
    </FormDialog>
  );
}
