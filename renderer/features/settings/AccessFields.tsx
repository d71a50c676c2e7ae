import { KeyRound, Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CrawlSetup } from '../../../shared/commands.ts';
import type { AccessChange } from '../../../shared/settings.ts';
import { useRetainedState } from '../../state/useRetainedState.ts';
import { Button } from '../../ui/Button.tsx';
import { Field, TextArea, TextField } from '../../ui/fields.tsx';
import { originOf, parseCredentials, type CredentialsDraft } from './credentials.ts';
import { t } from './text.ts';

interface AccessDraft {
  added: CredentialsDraft[];
  removed: string[];
  proxy?: string;
}

export interface AccessForm {
  saved: CrawlSetup['access'];
  draft: AccessDraft;
  /** Undefined while nothing differs from what is saved. */
  change: AccessChange | undefined;
  valid: boolean;
  /** The label of the first field that has an error. */
  firstInvalid: string | undefined;
  edit: (change: Partial<AccessDraft>) => void;
  reset: () => void;
}

const untouched: AccessDraft = { added: [], removed: [] };

export function useAccess(saved: CrawlSetup['access'], crawl?: string): AccessForm {
  const [draft, setDraft] = useRetainedState(crawl && `access ${crawl}`, untouched);
  const added = draft.added.flatMap((each) => parseCredentials(each).credentials ?? []);
  // An origin with nothing else would lose what is saved for it, which only its own button may do.
  const filled = added.filter(({ basicAuth, cookie, headers }) => basicAuth ?? cookie ?? Object.keys(headers)[0]);
  const sites = [...draft.removed.map((origin) => ({ origin, headers: {} })), ...filled];
  const [invalid] = draft.added.flatMap((each) => parseCredentials(each).invalid);
  const proxy = draft.proxy === undefined ? saved.proxy : draft.proxy.trim() || null;
  const change = { ...(sites.length > 0 && { sites }), ...(proxy !== saved.proxy && { proxy }) };
  return {
    saved,
    draft,
    change: Object.keys(change).length > 0 ? change : undefined,
    valid: added.length === draft.added.length,
    firstInvalid: invalid && t(invalid === 'cookie' || invalid === 'headers' ? invalid : 'site'),
    edit: (edited) => setDraft((before) => ({ ...before, ...edited })),
    reset: () => setDraft(untouched),
  };
}

export function AccessFields({ form, suggestedSite = '' }: { form: AccessForm; suggestedSite?: string }): ReactElement {
  const { saved, draft, edit } = form;
  const blank = { site: originOf(suggestedSite) ?? '', user: '', password: '', cookie: '', headers: '' };
  return (
    <fieldset>
      <legend>{t('access')}</legend>
      <div className="stack">
        <TextField
          label={t('proxy')}
          hint={saved.proxyLogin && t('proxyLogin')}
          placeholder="http://proxy.example.org:3128"
          value={draft.proxy ?? saved.proxy ?? ''}
          onChange={(proxy) => edit({ proxy })}
        />
        {saved.sites
          .filter(({ origin }) => !draft.removed.includes(origin))
          .map(({ origin, user, headers, cookie }) => (
            <div key={origin} className="row">
              <KeyRound />
              <strong>{origin}</strong>
              <span className="muted clip">{[user, cookie && t('cookie'), ...headers].filter(Boolean).join(', ')}</span>
              <Button
                variant="quiet"
                icon={X}
                label={t('removeCredentials', { site: origin })}
                onClick={() => edit({ removed: [...draft.removed, origin] })}
              />
            </div>
          ))}
        {draft.added.map((credentials, index) => (
          <CredentialsFields
            key={index}
            draft={credentials}
            onChange={(changed) => edit({ added: draft.added.with(index, changed) })}
            onRemove={() => edit({ added: draft.added.toSpliced(index, 1) })}
          />
        ))}
        <div className="row">
          <Button icon={Plus} onClick={() => edit({ added: [...draft.added, blank] })}>
            {t('addCredentials')}
          </Button>
          <p className="note">{t('accessHint')}</p>
        </div>
      </div>
    </fieldset>
  );
}

interface CredentialsProps {
  draft: CredentialsDraft;
  onChange: (draft: CredentialsDraft) => void;
  onRemove: () => void;
}

function CredentialsFields({ draft, onChange, onRemove }: CredentialsProps): ReactElement {
  const { invalid } = parseCredentials(draft);
  const errorIf = (field: string, error: string): string | undefined => (invalid.includes(field) ? error : undefined);
  const bind = (field: keyof CredentialsDraft): { value: string; onChange: (text: string) => void } => ({
    value: draft[field],
    onChange: (text) => onChange({ ...draft, [field]: text }),
  });
  return (
    <div className="credentials">
      <div className="settings-grid grow">
        <TextField label={t('site')} error={errorIf('origin', t('notOrigin'))} {...bind('site')} />
        <TextField label={t('cookie')} error={errorIf('cookie', t('notAscii'))} {...bind('cookie')} />
        <TextField label={t('user')} {...bind('user')} />
        <TextField label={t('password')} type="password" {...bind('password')} />
        <Field label={t('headers')} hint={t('onePerLine')} error={errorIf('headers', t('notHeaders'))}>
          {(control) => <TextArea {...control} placeholder="X-Api-Key: …" {...bind('headers')} />}
        </Field>
      </div>
      <Button variant="quiet" icon={X} label={t('removeCredentials', { site: draft.site })} onClick={onRemove} />
    </div>
  );
}
