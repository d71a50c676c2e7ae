import { AppWindow } from 'lucide-react';
import type { ReactElement } from 'react';
import { desktop, openReplayTab } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { ReplayDialog } from './ReplayDialog.tsx';
import { t } from './text.ts';

/** Without `url`, the first root. Outside the desktop app, it opens in a tab of its own. */
export function browseSavedSite(crawl: string, url?: string): void {
  if (desktop) showDialog(<ReplayDialog crawl={crawl} url={url} />);
  else runAction(() => openReplayTab({ crawl, url }));
}

export function BrowseButton({ url, variant }: { url?: string; variant?: 'link' }): ReactElement {
  const crawl = useCrawlId();
  return (
    <Button variant={variant} icon={variant ? undefined : AppWindow} onClick={() => browseSavedSite(crawl, url)}>
      {t('browse')}
    </Button>
  );
}
