import type { ReactElement } from 'react';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { useKept } from '../../state/useRetainedState.ts';
import { Checkbox, Field, Select, TextArea, TextInput } from '../../ui/fields.tsx';
import { listSettings, settingGroups, type Setting } from './catalogue.ts';
import { entryOf, idOf, readDraft, textOf, type Draft, type Entry, type Reading } from './draft.ts';
import { t } from './text.ts';
import './settings.css';

export interface SettingsForm extends Reading {
  valid: boolean;
  touched: boolean;
  entry: (setting: Setting) => Entry;
  edit: (setting: Setting, entry: Entry) => void;
  reset: () => void;
}

/** With a `crawl`, what was typed and not applied is still there after a look at another screen. */
export function useSettings(saved: CrawlSettings, crawl?: string): SettingsForm {
  const [draft, setDraft] = useKept<Draft>(crawl && `settings ${crawl}`, {});
  const { change, errors } = readDraft(listSettings(), saved, draft);
  const valid = Object.keys(errors).length === 0;
  return {
    change,
    errors,
    valid,
    touched: !valid || Object.keys(change).length > 0,
    entry: (setting) => entryOf(setting, saved, draft),
    edit: (setting, entry) => setDraft((before) => ({ ...before, [idOf(setting)]: entry })),
    reset: () => setDraft({}),
  };
}

export function SettingsFields({ form }: { form: SettingsForm }): ReactElement[] {
  const settings = listSettings();
  return settingGroups.map((group) => (
    <fieldset key={group}>
      <legend>{t(group)}</legend>
      <div className={`settings-grid ${group}`}>
        {settings
          .filter((setting) => setting.group === group)
          .map((setting) => (
            <Control key={setting.key} setting={setting} form={form} />
          ))}
      </div>
    </fieldset>
  ));
}

function Control({ setting, form }: { setting: Setting; form: SettingsForm }): ReactElement {
  const { kind, label, choices, schema } = setting;
  const value = form.entry(setting);
  const onChange = (entry: Entry): void => form.edit(setting, entry);
  if (typeof value === 'boolean') return <Checkbox label={label} value={value} onChange={onChange} />;
  const placeholder = setting.placeholder ?? textOf(setting, schema.parse(undefined));
  return (
    <Field label={label} hint={kind === 'list' && t('oneALine')} error={form.errors[idOf(setting)]}>
      {(control) => {
        const props = { ...control, value, onChange };
        if (choices) return <Select {...props} choices={choices} />;
        if (kind === 'list') return <TextArea {...props} placeholder={placeholder} />;
        return <TextInput {...props} placeholder={placeholder} inputMode={kind === 'number' ? 'decimal' : 'text'} />;
      }}
    </Field>
  );
}
