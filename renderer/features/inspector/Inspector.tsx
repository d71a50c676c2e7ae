import { ArrowLeft, ScanSearch } from 'lucide-react';
import { useState, type FormEvent, type ReactElement, type ReactNode } from 'react';
import { toProblem } from '../../../shared/problem.ts';
import { CrawlContext } from '../../state/library.ts';
import { closeInspector, inspect, inspectPrevious, useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { TextInput } from '../../ui/fields.tsx';
import { Empty, Loading, ProblemNotice } from '../../ui/notices.tsx';
import { ConnectionsView } from './ConnectionsView.tsx';
import { Verdict } from './Verdict.tsx';
import { t } from './text.ts';
import './inspector.css';

export function Inspector(): ReactNode {
  const history = useNavigation(({ inspected }) => inspected);
  const step = history.at(-1);
  if (!step) return null;
  return (
    <CrawlContext value={step.crawl}>
      <Modal title={t('title')} shape="sheet" closeOnOutsideClick onClose={closeInspector}>
        <AddressBar {...step} first={history.length === 1} />
        {step.url ? (
          <UrlDetails key={step.url} {...step} />
        ) : (
          <Empty icon={ScanSearch} title={t('prompt')} hint={t('promptHint')} />
        )}
      </Modal>
    </CrawlContext>
  );
}

function AddressBar({ crawl, url, first }: { crawl: string; url: string; first: boolean }): ReactElement {
  // What was typed is dropped when the inspector moves to another URL.
  const [typed, setTyped] = useState<{ forUrl: string; text: string }>();
  const text = typed?.forUrl === url ? typed.text : undefined;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (text?.trim()) inspect(crawl, text.trim());
    setTyped(undefined);
  };
  return (
    <form onSubmit={submit}>
      <div className="row address-bar">
        <Button icon={ArrowLeft} label={t('back')} disabled={first} onClick={inspectPrevious} />
        <TextInput
          className="grow"
          dir="ltr"
          aria-label={t('address')}
          placeholder="https://example.org/page"
          value={text ?? decodeAndSanitize(url)}
          onChange={(next) => setTyped({ forUrl: url, text: next })}
        />
        <Button type="submit">{t('ask')}</Button>
      </div>
    </form>
  );
}

function UrlDetails({ crawl, url }: { crawl: string; url: string }): ReactElement {
  const { data, error, isPending } = useCommand(
    'inspect',
    { crawl, url },
    {
      pollMs: 2000,
      pollWhile: ({ why }) => why.fetchedAt === null || ['queued', 'fetching'].includes((why.revisit ?? why).state),
    },
  );
  if (isPending) return <Loading />;
  return (
    <div className="modal-body inspector">
      {error ? (
        <ProblemNotice problem={toProblem(error)} />
      ) : (
        <>
          <Verdict details={data} />
          <ConnectionsView url={data.why.url} connections={data} saveAs={data.saveAs} />
        </>
      )}
    </div>
  );
}
