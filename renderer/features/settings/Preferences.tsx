import type { ReactElement } from 'react';
import { Theme, type Preferences } from '../../../shared/settings.ts';
import { desktop } from '../../api/client.ts';
import { changePreferences, usePreferences } from '../../state/preferences.ts';
import { reportError } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { useLanguage } from '../../text/translate.ts';
import { Modal } from '../../ui/Modal.tsx';
import { Checkbox, SegmentedControl } from '../../ui/fields.tsx';
import { AssistantPreference } from '../assistants/AssistantDialog.tsx';
import { t } from './text.ts';

const change = (preferences: Partial<Preferences>): void => void changePreferences(preferences).catch(reportError);

export function PreferenceFields(): ReactElement {
  const { language, theme, notifications } = usePreferences();
  return (
    <>
      <div className="row preference">
        {t('language')}
        <SegmentedControl
          label={t('language')}
          value={language ?? 'system'}
          // These names are not translated, so that someone who cannot read the current language finds theirs.
          choices={[
            ['system', t('system')],
            ['en', 'English'],
            ['ko', '한국어'],
          ]}
          onChange={(chosen) => change({ language: chosen === 'system' ? null : chosen })}
        />
      </div>
      <div className="row preference">
        {t('theme')}
        <SegmentedControl
          label={t('theme')}
          value={theme}
          choices={Theme.options.map((each) => [each, t(each)])}
          onChange={(chosen) => change({ theme: chosen })}
        />
      </div>
      <AssistantPreference />
      {desktop && (
        <Checkbox label={t('notifications')} value={notifications} onChange={(on) => change({ notifications: on })} />
      )}
    </>
  );
}

export function PreferencesDialog(): ReactElement {
  useLanguage();
  return (
    <Modal title={common('preferences')} closeOnOutsideClick>
      <div className="modal-body">
        <PreferenceFields />
      </div>
    </Modal>
  );
}
