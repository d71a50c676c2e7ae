import { app, type Session } from 'electron';

/** The one name that the app's Chromium can resolve. It leads to the sign-in window's proxy, on loopback. */
export const SIGN_IN_PROXY_HOST = 'sign-in-proxy.invalid';

/** The crawler uses Node's network, so Chromium's is off, even for DNS prefetch. Call it before the app is ready. */
export function disableChromiumNetwork({ exceptSignIn = false } = {}): void {
  app.commandLine.appendSwitch('disable-background-networking');
  app.commandLine.appendSwitch('disable-component-update');
  app.commandLine.appendSwitch(
    'host-resolver-rules',
    `${exceptSignIn ? `MAP ${SIGN_IN_PROXY_HOST} 127.0.0.1, ` : ''}MAP * ~NOTFOUND`,
  );
}

/** No downloads, no spell checker (it downloads dictionaries), and no permissions but these. */
export function restrictSession(session: Session, granted: string[] = []): void {
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.setPermissionCheckHandler((_contents, permission) => granted.includes(permission));
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(granted.includes(permission)));
  session.on('will-download', (event) => event.preventDefault());
}
