import { Braces } from 'lucide-react';
import type { ReactElement } from 'react';
import { countScriptShells } from '../../../shared/script-shells.ts';
import { recrawlWith } from '../../features/crawls/actions.tsx';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

/** How many recent pages arrived nearly empty, with scripts. Zero if the crawl already renders pages. */
export function useScriptShells(): number {
  const crawl = useCrawlId();
  const off = useCommand('getSetup', { crawl }).data?.settings.render === 'off';
  return countScriptShells(useCommand('recentUrls', off ? { crawl } : null, { pollMs: 5000 }).data ?? []);
}

export function RenderSuggestion({ shells }: { shells: number }): ReactElement {
  const crawl = useCrawlId();
  return (
    <li className="row">
      <Braces color="var(--held)" />
      <span className="grow">{t('shells', { count: shells })}</span>
      <Button onClick={() => recrawlWith(crawl, { render: 'auto' })}>{t('render')}</Button>
    </li>
  );
}
