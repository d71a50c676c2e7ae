import { ArrowLeft, ArrowRight, ExternalLink, RotateCw } from 'lucide-react';
import { useState, type FormEvent, type ReactElement, type ReactNode, type RefObject } from 'react';
import { toProblem, type Problem } from '../../../shared/problem.ts';
import type { ReplayStart, ReplayState } from '../../../shared/replay.ts';
import { api } from '../../api/client.ts';
import { useCrawlId } from '../../state/library.ts';
import { formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Select, TextInput, type Choices } from '../../ui/fields.tsx';
import { ProblemNotice } from '../../ui/notices.tsx';
import { t } from './text.ts';
import { control } from './useReplayView.ts';

interface Props {
  state: ReplayState;
  visits: ReplayStart['visits'];
  address: RefObject<HTMLInputElement | null>;
  children: ReactNode;
}

function visitChoices(visits: Props['visits']): Choices<string> {
  const dated = visits.toReversed().map(({ visit, startedAt }) => {
    const at = formatDateTime(startedAt);
    return [String(visit), visit === 0 ? t('firstCrawl', { at }) : t('recrawl', { n: visit, at })] as const;
  });
  return [['', t('latest')], ...dated];
}

export function ReplayToolbar({ state, visits, address, children }: Props): ReactElement {
  const crawl = useCrawlId();
  const [chosen, setChosen] = useState('');
  // What was typed is dropped when the view moves to another page.
  const [typed, setTyped] = useState<{ forUrl: string; text: string; problem?: Problem }>();
  const { text, problem } = typed?.forUrl === state.url ? typed : { text: undefined, problem: undefined };
  const visitOf = (choice: string): number | undefined => (choice === '' ? undefined : Number(choice));
  const visit = visitOf(chosen);

  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const wanted = text?.trim() || state.url;
    const url = wanted.startsWith('/') ? (URL.parse(wanted, state.url)?.href ?? wanted) : wanted;
    api.replayStart({ crawl, url, visit }).then(
      (start) => {
        setTyped(undefined);
        control({ action: 'go', url: start.url });
      },
      (error: unknown) => setTyped({ forUrl: state.url, text: wanted, problem: toProblem(error) }),
    );
  };
  const choose = (choice: string): void => {
    setChosen(choice);
    control({ action: 'visit', visit: visitOf(choice) });
  };
  const openOutside = (): void => control({ action: 'outside', page: { crawl, url: state.url, visit } });

  return (
    <form onSubmit={submit}>
      <div className="row replay-toolbar">
        <Button
          icon={ArrowLeft}
          label={t('back')}
          disabled={!state.canGoBack}
          onClick={() => control({ action: 'back' })}
        />
        <Button
          icon={ArrowRight}
          label={t('forward')}
          disabled={!state.canGoForward}
          onClick={() => control({ action: 'forward' })}
        />
        <Button icon={RotateCw} label={t('reload')} onClick={() => control({ action: 'reload' })} />
        <TextInput
          ref={address}
          className="grow"
          dir="ltr"
          aria-label={t('address')}
          value={text ?? decodeAndSanitize(state.url)}
          onChange={(next) => setTyped({ forUrl: state.url, text: next })}
        />
        {visits.length > 1 && (
          <Select aria-label={t('visit')} value={chosen} choices={visitChoices(visits)} onChange={choose} />
        )}
        {children}
        <Button icon={ExternalLink} label={t('outside')} onClick={openOutside} />
      </div>
      <ProblemNotice problem={problem} />
    </form>
  );
}
