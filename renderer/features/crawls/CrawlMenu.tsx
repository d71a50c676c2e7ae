import { ScheduleDialog } from './ScheduleDialog.tsx';
import {
  AppWindow,
  CalendarClock,
  CopyPlus,
  Download,
  Ellipsis,
  FolderOpen,
  Pencil,
  RefreshCw,
  RotateCcw,
  Trash2,
  Unplug,
  Zap,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { isStoreAddress } from '../../../shared/cluster.ts';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { api, desktop } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useLibrary } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import { ExportDialog } from '../export/ExportDialog.tsx';
import { browseSavedSite } from '../replay/BrowseButton.tsx';
import { t as replayText } from '../replay/text.ts';
import { controlCrawl, disconnect, retryFailed, showCrawlWhenReady } from './actions.tsx';
import { DeleteDialog, RenameDialog } from './dialogs.tsx';
import { t } from './text.ts';

export function CrawlMenu({ summary }: { summary: CrawlSummary }): ReactElement {
  const crawl = summary.id;
  const phase = useLibrary(({ statuses }) => statuses[crawl]?.phase);
  const failures = useLibrary(({ statuses }) =>
    Boolean(statuses[crawl]?.counts.failed || statuses[crawl]?.parkedHosts),
  );
  return (
    <Menu trigger={<Button variant="quiet" icon={Ellipsis} label={t('more', { name: summary.name })} />}>
      {phase && (
        <>
          <MenuItem
            icon={RefreshCw}
            label={t('recrawlNow')}
            disabled={phase === 'running'}
            onSelect={() => controlCrawl('recrawl', crawl)}
          />
          <MenuItem
            icon={Zap}
            label={t('quickRecrawl')}
            disabled={phase === 'running'}
            onSelect={() => controlCrawl('quick-recrawl', crawl)}
          />
          <MenuItem
            icon={CalendarClock}
            label={t('schedule')}
            onSelect={() => showDialog(<ScheduleDialog summary={summary} />)}
          />
          <MenuItem
            icon={RotateCcw}
            label={common('retryFailed')}
            disabled={!failures}
            onSelect={() => retryFailed(crawl)}
          />
          <MenuItem
            icon={CopyPlus}
            label={t('runAgain')}
            onSelect={() => runAction(() => showCrawlWhenReady(api.runAgain({ crawl })))}
          />
          <MenuSeparator />
          <MenuItem icon={AppWindow} label={replayText('browse')} onSelect={() => browseSavedSite(crawl)} />
          <MenuItem icon={Pencil} label={t('rename')} onSelect={() => showDialog(<RenameDialog summary={summary} />)} />
          <MenuItem
            icon={Download}
            label={t('exportData')}
            onSelect={() => showDialog(<ExportDialog crawl={crawl} />)}
          />
        </>
      )}
      {isStoreAddress(crawl) && <MenuItem icon={Unplug} label={t('disconnect')} onSelect={() => disconnect(crawl)} />}
      {desktop && !isStoreAddress(crawl) && (
        <MenuItem icon={FolderOpen} label={t('reveal')} onSelect={() => void desktop?.revealFolder(crawl)} />
      )}
      <MenuItem
        icon={Trash2}
        label={t('delete')}
        danger
        onSelect={() => showDialog(<DeleteDialog summary={summary} />)}
      />
    </Menu>
  );
}
