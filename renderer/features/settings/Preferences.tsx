import type { ReactElement } from 'react';
import { common } from '../../text/common.ts';
import { Theme, type Preferences } from '../../../shared/settings.ts';
import { desktop } from '../../api/client.ts';
import { changePreferences, usePreferences } from '../../state/preferences.ts';
import { reportError } from '../../state/toasts.ts';
import { useLanguage } from '../../text/translate.ts';
import { Checkbox, Segments } from '../../ui/fields.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { t } from './text.ts';

const change = (preferences: Partial<Preferences>): void => void changePreferences(preferences).catch(reportError);

export function PreferenceFields(): ReactElement {
  const { language, theme, notifications } = usePreferences();
  return (
    <>
      <div className="row preference">
        {t('language')}
        <Segments
          label={t('language')}
          value={language ?? 'system'}
          // Each language is named in itself, for whoever cannot read the current one.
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
        <Segments
          label={t('theme')}
          value={theme}
          choices={Theme.options.map((each) => [each, t(each)])}
          onChange={(chosen) => change({ theme: chosen })}
        />
      </div>
      {desktop && (
        <Checkbox label={t('notifications')} value={notifications} onChange={(on) => change({ notifications: on })} />
      )}
    </>
  );
}

export function PreferencesDialog(): ReactElement {
  useLanguage();
  return (
    <Modal title={common('preferences')} light>
      <div className="modal-body">
        <PreferenceFields />
      </div>
    </Modal>
  );
}
