import { app, type Session } from 'electron';
import { APP_URL } from './app-protocol.ts';

const LOCAL_ADDRESSES = [APP_URL, 'data:', 'devtools:'];

/** The window shows hostile text, so it may go nowhere and open nothing. Must be called before the app is ready. */
export function lockDownApp(): void {
  // The engine uses Node's network. Chromium's has no work to do, not even a look-up ahead of a click.
  app.commandLine.appendSwitch('disable-background-networking');
  app.commandLine.appendSwitch('disable-component-update');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');

  app.on('session-created', lockDownSession);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      const allowed = event.isMainFrame ? APP_URL : 'about:srcdoc';
      if (event.url !== allowed) event.preventDefault();
    });
  });
}

function lockDownSession(session: Session): void {
  // Its dictionaries are downloaded.
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);

  const isGranted = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.setPermissionCheckHandler((_contents, permission) => isGranted(permission));
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(isGranted(permission)));
  session.on('will-download', (event) => event.preventDefault());
  session.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !LOCAL_ADDRESSES.some((start) => url.startsWith(start)) }),
  );
}
