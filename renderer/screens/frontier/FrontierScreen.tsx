import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useNavigation, type ScreenParams } from '../../state/navigation.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { SegmentedControl } from '../../ui/fields.tsx';
import { Patterns } from './Patterns.tsx';
import { Urls } from './Urls.tsx';
import { t } from './text.ts';
import './frontier.css';

type View = 'patterns' | 'urls';

export function FrontierScreen(): ReactElement {
  const initial = useNavigation((navigation) => navigation.params);
  const [params, setParams] = useState(initial);
  const [view, setView] = useState<View>(initial.pattern || initial.state ? 'urls' : 'patterns');
  const narrowed = params.pattern ?? params.host;
  const open = (next: ScreenParams): void => {
    setParams(next);
    if (next.pattern) setView('urls');
  };
  const choose = (next: View): void => {
    setParams({ host: params.host });
    setView(next);
  };
  return (
    <div className="screen">
      <div className="row">
        <SegmentedControl
          label={t('view')}
          value={view}
          choices={[
            ['patterns', t('patterns')],
            ['urls', t('urls')],
          ]}
          onChange={choose}
        />
        {narrowed && (
          <Button className="narrowed" aria-label={t('clear', { what: narrowed })} onClick={() => setParams({})}>
            <span className="clip">{decodeAndSanitize(narrowed)}</span>
            <X />
          </Button>
        )}
      </div>
      {view === 'patterns' ? <Patterns host={params.host} onOpen={open} /> : <Urls params={params} />}
    </div>
  );
}
