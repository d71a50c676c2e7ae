import { announce } from '../../features/rules/actions.ts';
import { SignInPanel } from '../../features/sign-in/SignInPanel.tsx';
import { showToast } from '../../state/toasts.ts';
import { Roots } from './Roots.tsx';
import type { ReactElement } from 'react';
import type { CrawlSetup } from '../../../shared/commands.ts';
import { api } from '../../api/client.ts';
import { LinkRules } from '../../features/link-rules/LinkRules.tsx';
import { AccessFields, useAccess } from '../../features/settings/AccessFields.tsx';
import { PreferenceFields } from '../../features/settings/Preferences.tsx';
import { SettingsFields, useSettings } from '../../features/settings/SettingsFields.tsx';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { useSubmit } from '../../state/useSubmit.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Loaded, ProblemNotice } from '../../ui/notices.tsx';
import { t } from './text.ts';
import './settings-screen.css';

export function SettingsScreen(): ReactElement {
  const setup = useCommand('getSetup', { crawl: useCrawlId() });
  return (
    <Loaded query={setup}>
      {(loaded) => (
        <div className="screen split settings-screen">
          <SetupForm setup={loaded} />
          <div className="stack">
            <Roots roots={loaded.roots} />
            <SignInPanel setup={loaded} />
            <LinkRules root={loaded.roots[0]} />
            <Panel title={common('preferences')}>
              <div className="panel-body">
                <PreferenceFields />
              </div>
            </Panel>
          </div>
        </div>
      )}
    </Loaded>
  );
}

function SetupForm({ setup }: { setup: CrawlSetup }): ReactElement {
  const crawl = useCrawlId();
  const settings = useSettings(setup.settings, crawl);
  const access = useAccess(setup.access, crawl);
  const touched = settings.touched || access.change !== undefined || !access.valid;
  const valid = settings.valid && access.valid;
  const reset = (): void => {
    settings.reset();
    access.reset();
  };
  const { submit, busy, problem } = useSubmit(async () => {
    const { action } = await api.changeSetup({ crawl, settings: settings.change, access: access.change });
    reset();
    // Credentials cannot be undone, and an Undo that took back only the rest would mislead.
    if (access.change) showToast({ text: t('applied') });
    else announce(crawl, action, t('applied'));
  });
  return (
    <form className="panel" aria-label={t('crawlSettings')} onSubmit={submit} noValidate>
      <div className="panel-head settings-head">
        <h2>{t('crawlSettings')}</h2>
        {touched && <span className={valid ? 'tag warning' : 'tag bad'}>{t(valid ? 'unapplied' : 'invalid')}</span>}
        {touched ? <Button onClick={reset}>{t('revert')}</Button> : <span className="note clip">{t('liveHint')}</span>}
        <Button type="submit" variant="primary" disabled={!touched || !valid} aria-busy={busy}>
          {t('apply')}
        </Button>
      </div>
      {touched && <ProblemNotice problem={problem} />}
      <div className="panel-body settings-groups">
        <SettingsFields form={settings} />
        <AccessFields form={access} suggestedSite={setup.roots[0]} />
      </div>
    </form>
  );
}
