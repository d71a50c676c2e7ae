import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useSubmit } from '../../state/useSubmit.ts';
import { common } from '../../text/common.ts';
import { problemText } from '../../text/sentences.ts';
import { Button } from '../../ui/Button.tsx';
import { useList } from '../lists/useList.ts';
import { TextInput } from '../../ui/fields.tsx';
import { showCrawlWhenReady } from './actions.tsx';
import { t } from './text.ts';
import './welcome.css';

const dismiss = (): void => useNavigation.setState({ showWelcome: false });

/** The banner above the demo crawl on the first launch. */
export function Welcome(): ReactElement {
  const roots = useList('readRoots');
  const { submit, busy, problem } = useSubmit(async () => {
    await showCrawlWhenReady(api.createCrawl({ roots: (await roots.read()).map(({ text }) => text) }));
    dismiss();
  });
  const shown = roots.problems[0] ?? problem;
  return (
    <form className="welcome" onSubmit={submit}>
      <div className="grow">
        <h2>{t('welcome')}</h2>
        <p id="welcome-note" className={shown ? 'note error' : 'note'}>
          {shown ? problemText(shown) : t('welcomeHint')}
        </p>
      </div>
      <TextInput
        aria-label={t('ownUrl')}
        aria-describedby="welcome-note"
        aria-invalid={roots.problems.length > 0}
        placeholder="https://example.org/"
        value={roots.text}
        onChange={roots.setText}
      />
      <Button type="submit" variant="primary" aria-busy={busy}>
        {t('start')}
      </Button>
      <Button variant="quiet" icon={X} label={common('close')} onClick={dismiss} />
    </form>
  );
}
