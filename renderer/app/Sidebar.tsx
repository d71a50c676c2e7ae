import { UnreadBadge } from '../screens/changes/UnreadBadge.tsx';
import { Library, Plus, SlidersHorizontal, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import logo from '../../assets/icons/icon.svg';
import { screenNames } from '../../shared/bridge.ts';
import { NewCrawlDialog } from '../features/crawls/NewCrawlDialog.tsx';
import { PreferencesDialog } from '../features/settings/Preferences.tsx';
import { showDialog } from '../state/dialogs.ts';
import { useCrawlId, useLibrary, useStatus } from '../state/library.ts';
import { showScreen, useNavigation } from '../state/navigation.ts';
import { common } from '../text/common.ts';
import { formatCount } from '../text/format.ts';
import { sanitize } from '../text/sanitize.ts';
import { OtherCrawls } from './OtherCrawls.tsx';
import { screens } from './screens.ts';
import { screenTitle, t } from './text.ts';

export function Sidebar(): ReactElement {
  const crawl = useCrawlId();
  const open = useNavigation(({ screen }) => (crawl ? screen : 'library'));
  const crawlName = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.name) ?? '';
  const traps = useStatus((status) => status.traps) ?? 0;
  const isRecrawled = useStatus((status) => status.changes !== null);
  const listed = screenNames.filter((name) => name !== 'changes' || isRecrawled || open === name);
  return (
    <nav className="sidebar" aria-label={t('screens')}>
      <p className="brand">
        <img src={logo} alt="" />
        Crawldeck
      </p>
      <Item icon={Library} label={t('crawls')} current={open === 'library'} onClick={() => showScreen('library')} />
      <Item icon={Plus} label={common('newCrawl')} onClick={() => showDialog(<NewCrawlDialog />)} />
      {crawl && <p className="sidebar-crawl clip">{sanitize(crawlName)}</p>}
      {crawl &&
        listed.map((name) => (
          <Item
            key={name}
            icon={screens[name].icon}
            label={screenTitle(name)}
            current={open === name}
            onClick={() => showScreen(name)}
          >
            {name === 'changes' && <UnreadBadge />}
            {name === 'traps' && traps > 0 && (
              <span className="tag warning" title={t('unreviewedTraps', { count: traps })}>
                {formatCount(traps)}
              </span>
            )}
          </Item>
        ))}
      <OtherCrawls />
      <span className="grow" />
      <Item icon={SlidersHorizontal} label={common('preferences')} onClick={() => showDialog(<PreferencesDialog />)} />
    </nav>
  );
}

interface ItemProps {
  icon: LucideIcon;
  label: string;
  current?: boolean;
  onClick: () => void;
  children?: ReactNode;
}

function Item({ icon: Icon, label, current, onClick, children }: ItemProps): ReactElement {
  return (
    <button type="button" aria-current={current ? 'page' : undefined} onClick={onClick}>
      <Icon />
      <span className="grow">{label}</span>
      {children}
    </button>
  );
}
