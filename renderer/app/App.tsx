import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import type { ScreenName } from '../../shared/bridge.ts';
import { Inspector } from '../features/inspector/Inspector.tsx';
import { LibraryScreen } from '../screens/library/LibraryScreen.tsx';
import { useDialog } from '../state/dialogs.ts';
import { CrawlContext, useLibrary } from '../state/library.ts';
import { useNavigation } from '../state/navigation.ts';
import { useLanguage } from '../text/translate.ts';
import { Failure, Loading, Notice } from '../ui/notices.tsx';
import { CrawlHeader } from './CrawlHeader.tsx';
import { CrawlNotice } from './CrawlNotice.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { openFirstScreen, useLaunch } from './launch.ts';
import { screens } from './screens.ts';
import { Sidebar } from './Sidebar.tsx';
import { t } from './text.ts';
import { Toasts } from './Toasts.tsx';
import { useWindowTitle } from './window-title.ts';
import './app.css';

export function App(): ReactElement {
  useLanguage();
  useWindowTitle();
  const launched = useLaunch();
  if (launched?.ok) return <Workspace />;
  return (
    <main className="launching">
      {launched ? <Failure problem={launched.problem} onRetry={openFirstScreen} /> : <Loading />}
    </main>
  );
}

function Workspace(): ReactElement {
  const wanted = useNavigation((navigation) => navigation.crawl);
  const screen = useNavigation((navigation) => navigation.screen);
  const crawl = useLibrary(({ statuses }) => (wanted && statuses[wanted] ? wanted : ''));
  const connected = useLibrary((library) => library.connected);
  return (
    <CrawlContext value={crawl}>
      <div className="workspace">
        <Sidebar />
        <main>
          {!connected && <Notice tone="error" text={t('disconnected')} />}
          {crawl && screen !== 'library' ? <CrawlPage key={crawl} screen={screen} /> : <LibraryScreen />}
        </main>
      </div>
      <Inspector />
      <OpenDialog />
      <Toasts />
    </CrawlContext>
  );
}

function CrawlPage({ screen }: { screen: ScreenName }): ReactElement {
  const focus = useNavigation((navigation) => navigation.focus);
  const { View } = screens[screen];
  return (
    <>
      <CrawlHeader />
      <CrawlNotice />
      <ErrorBoundary key={screen + JSON.stringify(focus)}>
        <Page>
          <View />
        </Page>
      </ErrorBoundary>
    </>
  );
}

/** Tab goes on from the screen that was just opened, not from the top of the sidebar. Typing a query keeps its field. */
function Page({ children }: { children: ReactNode }): ReactElement {
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { screen, inspected } = useNavigation.getState();
    const taken = screen === 'search' || inspected.length > 0 || page.current?.contains(document.activeElement);
    if (!taken) page.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={page} className="page" tabIndex={-1}>
      {children}
    </div>
  );
}

function OpenDialog(): ReactNode {
  return useDialog(({ dialog }) => dialog);
}
