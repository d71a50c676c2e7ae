import type { SignIn } from '../../../shared/sign-in.ts';
import { NewCrawlSignIn } from '../sign-in/NewCrawlSignIn.tsx';
import { useState, type ReactElement } from 'react';
import { CrawlSettings, purposes, type Purpose } from '../../../shared/settings.ts';
import { api, desktop } from '../../api/client.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { Field, SegmentedControl, TextField, TextInput } from '../../ui/fields.tsx';
import { ListField } from '../lists/ListField.tsx';
import { ruleWarnings } from '../lists/rule-warnings.ts';
import { useList } from '../lists/useList.ts';
import { AccessFields, useAccess } from '../settings/AccessFields.tsx';
import { SettingsFields, useSettings } from '../settings/SettingsFields.tsx';
import { RootsField } from './RootsField.tsx';
import { showCrawlWhenReady } from './actions.tsx';
import { t } from './text.ts';

export function NewCrawlDialog(): ReactElement {
  const [purpose, setPurpose] = useState<Purpose>('search');
  const [name, setName] = useState('');
  const [folder, setFolder] = useState('');
  const [signIns, setSignIns] = useState<SignIn[]>([]);
  const roots = useList('readRoots');
  const blacklist = useList('readRules');
  const settings = useSettings(CrawlSettings.parse(purposes[purpose]));
  const access = useAccess({ sites: [], proxy: null });

  const invalid = settings.firstInvalid ?? access.firstInvalid;
  const correction = invalid && t('needsCorrection', { field: invalid });

  const warnings = async (): Promise<string[]> =>
    ruleWarnings({
      rules: (await blacklist.read()).map(({ text }) => text),
      roots: (await roots.read()).map(({ text }) => text),
    });
  const create = async (): Promise<void> =>
    showCrawlWhenReady(
      api.createCrawl({
        roots: (await roots.read()).map(({ text }) => text),
        blacklist: (await blacklist.read()).map(({ text, note }) => ({ rule: text, note })),
        name: name.trim() || undefined,
        folder: folder.trim() || undefined,
        settings: { ...purposes[purpose], ...settings.change },
        access: { ...access.change, signIns },
      }),
    );

  return (
    <FormDialog
      title={common('newCrawl')}
      shape="wide"
      action={t('start')}
      obstacle={roots.empty ? t('needsRoot') : (roots.obstacle ?? blacklist.obstacle ?? correction)}
      confirm={{ warnings, action: t('startAnyway') }}
      onSubmit={create}
    >
      <RootsField list={roots} label={t('roots')} />
      <div className="row">
        <SegmentedControl
          label={t('purpose')}
          value={purpose}
          choices={(Object.keys(purposes) as Purpose[]).map((each) => [each, t(each)])}
          onChange={setPurpose}
        />
        <p className="grow note">{t(`${purpose}Hint`)}</p>
      </div>
      <NewCrawlSignIn
        roots={roots.entries.map(({ text }) => text)}
        settings={settings.change}
        access={access.change}
        signIns={signIns}
        onChange={setSignIns}
      />
      <details>
        <summary>{t('advanced')}</summary>
        <div className="settings-groups">
          <div className="settings-grid">
            <TextField label={t('name')} hint={t('nameHint')} value={name} onChange={setName} />
            <Field label={t('folder')} hint={t('folderHint')}>
              {(control) => (
                <div className="row">
                  <TextInput {...control} className="grow" value={folder} onChange={setFolder} />
                  {desktop && (
                    <Button onClick={async () => setFolder((await desktop?.chooseFolder()) ?? folder)}>
                      {t('choose')}
                    </Button>
                  )}
                </div>
              )}
            </Field>
          </div>
          <ListField list={blacklist} label={t('blacklist')} hint={t('blacklistHint')} placeholder="*/print/*" />
          <SettingsFields form={settings} />
          <AccessFields form={access} suggestedSite={roots.entries[0]?.text} />
        </div>
      </details>
    </FormDialog>
  );
}
