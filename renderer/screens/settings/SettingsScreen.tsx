import type { ReactElement } from 'react';
import type { CrawlSetup } from '../../../shared/commands.ts';
import { api } from '../../api/client.ts';
import { RootsField } from '../../features/crawls/RootsField.tsx';
import { useList } from '../../features/lists/useList.ts';
import { AccessFields, useAccess } from '../../features/settings/AccessFields.tsx';
import { PreferenceFields } from '../../features/settings/Preferences.tsx';
import { SettingsFields, useSettings } from '../../features/settings/SettingsFields.tsx';
import { useCrawlId } from '../../state/library.ts';
import { showToast } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { useSubmit } from '../../state/useSubmit.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { UrlList } from '../../ui/UrlLink.tsx';
import { Loaded, ProblemNotice } from '../../ui/notices.tsx';
import { t } from './text.ts';
import './settings-screen.css';

const MAX_SHOWN_ROOTS = 8;

export function SettingsScreen(): ReactElement {
  const setup = useCommand('getSetup', { crawl: useCrawlId() });
  return (
    <Loaded query={setup}>
      {(loaded) => (
        <div className="screen split settings-screen">
          <SetupForm setup={loaded} />
          <div className="stack">
            <Roots roots={loaded.roots} />
            <Panel title={common('preferences')} className="preferences">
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
    await api.changeSetup({ crawl, settings: settings.change, access: access.change });
    reset();
    showToast({ text: t('applied') });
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

function Roots({ roots }: { roots: string[] }): ReactElement {
  const crawl = useCrawlId();
  const added = useList('readRoots');
  const { submit, busy, problem } = useSubmit(async () => {
    await api.changeSetup({ crawl, addRoots: (await added.read()).map(({ text }) => text) });
    added.clear();
  });
  return (
    <Panel title={t('roots')}>
      <form className="panel-body" onSubmit={submit}>
        <div>
          <UrlList urls={roots.slice(0, MAX_SHOWN_ROOTS)} />
          {roots.length > MAX_SHOWN_ROOTS && (
            <p className="note">{common('andMore', { count: roots.length - MAX_SHOWN_ROOTS })}</p>
          )}
        </div>
        <RootsField list={added} label={t('moreRoots')} />
        {added.problems.length === 0 && <ProblemNotice problem={problem} />}
        <Button type="submit" disabled={added.empty || added.obstacle !== undefined} aria-busy={busy}>
          {t('addRoots')}
        </Button>
      </form>
    </Panel>
  );
}
