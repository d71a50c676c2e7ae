import type { ReactElement } from 'react';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { useRetainedState } from '../../state/useRetainedState.ts';
import { Checkbox, Field, Select, TextArea, TextInput } from '../../ui/fields.tsx';
import { listSettings, settingGroups, type Setting } from './catalogue.ts';
import { fieldValue, idOf, parseDraft, textOf, type Draft, type FieldValue, type ParsedDraft } from './draft.ts';
import { t } from './text.ts';
import './settings.css';

export interface SettingsForm extends ParsedDraft {
  valid: boolean;
  /** The label of the first field that has an error. */
  firstInvalid: string | undefined;
  touched: boolean;
  value: (setting: Setting) => FieldValue;
  edit: (setting: Setting, edited: FieldValue) => void;
  reset: () => void;
}

/** With a `crawl`, edits that were not applied yet survive a visit to another screen. */
export function useSettings(saved: CrawlSettings, crawl?: string): SettingsForm {
  const [draft, setDraft] = useRetainedState<Draft>(crawl && `settings ${crawl}`, {});
  const settings = listSettings();
  const { change, errors } = parseDraft(settings, saved, draft);
  const valid = Object.keys(errors).length === 0;
  return {
    change,
    errors,
    valid,
    firstInvalid: settings.find((setting) => errors[idOf(setting)])?.label,
    touched: !valid || Object.keys(change).length > 0,
    value: (setting) => fieldValue(setting, saved, draft),
    edit: (setting, edited) => setDraft((before) => ({ ...before, [idOf(setting)]: edited })),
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
  const value = form.value(setting);
  const onChange = (edited: FieldValue): void => form.edit(setting, edited);
  if (typeof value === 'boolean') return <Checkbox label={label} value={value} onChange={onChange} />;
  const placeholder = setting.placeholder ?? textOf(setting, schema.parse(undefined));
  return (
    <Field label={label} hint={kind === 'list' && t('onePerLine')} error={form.errors[idOf(setting)]}>
      {(control) => {
        const props = { ...control, value, onChange };
        if (choices) return <Select {...props} choices={choices} />;
        if (kind === 'list') return <TextArea {...props} placeholder={placeholder} />;
        return <TextInput {...props} placeholder={placeholder} inputMode={kind === 'number' ? 'decimal' : 'text'} />;
      }}
    </Field>
  );
}
