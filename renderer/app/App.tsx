import { SignedOutNotice } from '../features/missed/SignedOutNotice.tsx';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import type { ScreenName } from '../../shared/bridge.ts';
import { CrawldeckError, toProblem } from '../../shared/problem.ts';
import { CredentialsNotice } from '../features/crawls/CredentialsNotice.tsx';
import { DropTarget } from '../features/import/DropTarget.tsx';
import { Inspector } from '../features/inspector/Inspector.tsx';
import { LibraryScreen } from '../screens/library/LibraryScreen.tsx';
import { useDialog } from '../state/dialogs.ts';
import { CrawlContext, useLibrary } from '../state/library.ts';
import { useNavigation } from '../state/navigation.ts';
import { useLanguage } from '../text/translate.ts';
import { Failure, Loading, ProblemNotice } from '../ui/notices.tsx';
import { CrawlHeader } from './CrawlHeader.tsx';
import { CrawlNotice } from './CrawlNotice.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { ReindexNotice } from './ReindexNotice.tsx';
import { Sidebar } from './Sidebar.tsx';
import { Toasts } from './Toasts.tsx';
import { openFirstScreen, useLaunch } from './launch.ts';
import { screens } from './screens.ts';
import { useWindowTitle } from './window-title.ts';
import './app.css';

export function App(): ReactElement {
  useLanguage();
  useWindowTitle();
  const launched = useLaunch();
  if (launched?.ok) return <Workspace />;
  return (
    <main className="launching">
      <ReindexNotice />
      {launched ? <Failure problem={launched.problem} onRetry={openFirstScreen} /> : <Loading />}
    </main>
  );
}

function Workspace(): ReactElement {
  const wanted = useNavigation((navigation) => navigation.crawl);
  const screen = useNavigation((navigation) => navigation.screen);
  const crawl = useLibrary(({ statuses }) => (wanted && statuses[wanted] ? wanted : ''));
  const connection = useLibrary((library) => library.connection);
  return (
    <CrawlContext value={crawl}>
      <div className="workspace">
        <Sidebar />
        <main>
          {connection !== 'open' && <ProblemNotice problem={toProblem(new CrawldeckError(connection))} />}
          <ReindexNotice />
          {crawl && screen !== 'library' ? <CrawlPage key={crawl} screen={screen} /> : <LibraryScreen />}
        </main>
      </div>
      <Inspector />
      <OpenDialog />
      <DropTarget />
      <Toasts />
    </CrawlContext>
  );
}

function CrawlPage({ screen }: { screen: ScreenName }): ReactElement {
  const params = useNavigation((navigation) => navigation.params);
  const { View } = screens[screen];
  return (
    <>
      <CrawlHeader />
      <CrawlNotice />
      <SignedOutNotice />
      <CredentialsNotice />
      <ErrorBoundary key={screen + JSON.stringify(params)}>
        <Page>
          <View />
        </Page>
      </ErrorBoundary>
    </>
  );
}

/** Focuses a screen as it opens, so that Tab starts there and not in the sidebar. The search field keeps its focus. */
function Page({ children }: { children: ReactNode }): ReactElement {
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { screen, inspected } = useNavigation.getState();
    const focusIsTaken = screen === 'search' || inspected.length > 0 || page.current?.contains(document.activeElement);
    if (!focusIsTaken) page.current?.focus({ preventScroll: true });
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
