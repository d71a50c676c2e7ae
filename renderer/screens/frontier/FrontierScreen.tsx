import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useNavigation, type Focus } from '../../state/navigation.ts';
import { readable } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Segments } from '../../ui/fields.tsx';
import { Patterns } from './Patterns.tsx';
import { t } from './text.ts';
import { Urls } from './Urls.tsx';
import './frontier.css';

type View = 'patterns' | 'urls';

export function FrontierScreen(): ReactElement {
  const initial = useNavigation((navigation) => navigation.focus);
  const [focus, setFocus] = useState(initial);
  const [view, setView] = useState<View>(initial.pattern || initial.state ? 'urls' : 'patterns');
  const narrowed = focus.pattern ?? focus.host;
  const open = (next: Focus): void => {
    setFocus(next);
    if (next.pattern) setView('urls');
  };
  const choose = (next: View): void => {
    setFocus({ host: focus.host });
    setView(next);
  };
  return (
    <div className="screen">
      <div className="row">
        <Segments
          label={t('view')}
          value={view}
          choices={[
            ['patterns', t('patterns')],
            ['urls', t('urls')],
          ]}
          onChange={choose}
        />
        {narrowed && (
          <Button className="narrowed" aria-label={t('clear', { what: narrowed })} onClick={() => setFocus({})}>
            <span className="clip">{readable(narrowed)}</span>
            <X />
          </Button>
        )}
      </div>
      {view === 'patterns' ? <Patterns host={focus.host} onOpen={open} /> : <Urls focus={focus} />}
    </div>
  );
}
