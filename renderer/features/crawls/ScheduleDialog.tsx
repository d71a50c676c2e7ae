import './schedule.css';
import { ToggleGroup } from 'radix-ui';
import { useState, type ReactElement } from 'react';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { nameWeekday, Weekday } from '../../../shared/schedule.ts';
import { api, desktop } from '../../api/client.ts';
import { loadLibrary, useLibrary } from '../../state/library.ts';
import { common } from '../../text/common.ts';
import { useLanguage } from '../../text/translate.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { Checkbox, Field, Select, TextField } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notices.tsx';
import { t } from './text.ts';

const INTERVAL_HOURS = [1, 6, 12, 24, 7 * 24, 30 * 24];
const [NEVER, WEEKLY] = ['0', 'weekly'];

const nameInterval = (hours: number): string =>
  hours % 24 === 0 ? t('everyDays', { count: hours / 24 }) : t('everyHours', { count: hours });

function DayPicker({ days, onChange }: { days: Weekday[]; onChange: (days: Weekday[]) => void }): ReactElement {
  const language = useLanguage();
  return (
    <Field label={t('days')}>
      {({ id }) => (
        <ToggleGroup.Root
          id={id}
          type="multiple"
          className="segments"
          aria-label={t('days')}
          value={days}
          onValueChange={(chosen) => onChange(Weekday.options.filter((day) => chosen.includes(day)))}
        >
          {Weekday.options.map((day) => (
            <ToggleGroup.Item key={day} value={day}>
              {nameWeekday(day, language)}
            </ToggleGroup.Item>
          ))}
        </ToggleGroup.Root>
      )}
    </Field>
  );
}

export function ScheduleDialog({ summary }: { summary: CrawlSummary }): ReactElement {
  const { id: crawl, recrawlEveryHours: savedHours, recrawlAt } = summary;
  const [when, setWhen] = useState(recrawlAt ? WEEKLY : String(savedHours ?? NEVER));
  const [days, setDays] = useState(recrawlAt?.days ?? Weekday.options.slice(0, 5));
  const [time, setTime] = useState(recrawlAt?.time ?? '08:00');
  const [extent, setExtent] = useState(summary.recrawlQuick ? 'quick' : 'full');
  const [background, setBackground] = useState(summary.recrawlInBackground);
  const isStopped = useLibrary(({ statuses }) => statuses[crawl]?.phase === 'stopped');
  const intervals = [...new Set([...INTERVAL_HOURS, ...(savedHours ? [savedHours] : [])])];
  const isWeekly = when === WEEKLY;

  const save = (): Promise<void> => {
    const times = isWeekly ? { at: { days, time } } : { everyHours: Number(when) || null };
    return api.scheduleRecrawl({ crawl, ...times, quick: extent === 'quick', background }).then(loadLibrary);
  };
  const obstacle = isWeekly && (days.length === 0 || time === '') ? t('needsDayAndTime') : undefined;
  return (
    <FormDialog title={t('scheduleTitle')} action={common('save')} obstacle={obstacle} onSubmit={save}>
      <Field label={common('recrawl')} hint={t('scheduleHint')}>
        {(control) => (
          <Select
            {...control}
            choices={[
              [NEVER, t('never')],
              [WEEKLY, t('onDays')],
              ...intervals.map((hours) => [String(hours), nameInterval(hours)] as const),
            ]}
            value={when}
            onChange={setWhen}
          />
        )}
      </Field>
      {isWeekly && (
        <div className="row schedule-times">
          <DayPicker days={days} onChange={setDays} />
          <TextField label={t('time')} type="time" value={time} onChange={setTime} />
        </div>
      )}
      {when !== NEVER && (
        <>
          <Field label={t('extent')} hint={t(extent === 'quick' ? 'quickHint' : 'fullHint')}>
            {(control) => (
              <Select
                {...control}
                choices={[
                  ['full', t('everyPage')],
                  ['quick', t('onlyNew')],
                ]}
                value={extent}
                onChange={setExtent}
              />
            )}
          </Field>
          {desktop && <Checkbox label={t('inBackground')} value={background} onChange={setBackground} />}
          {isStopped && summary.nextRecrawlAt === null && <Notice tone="warning" text={t('scheduleWaits')} />}
        </>
      )}
    </FormDialog>
  );
}
