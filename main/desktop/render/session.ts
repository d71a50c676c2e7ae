import { session, type Session } from 'electron';

const MAY_ASK = ['mainFrame', 'script', 'stylesheet', 'xhr'];

/** A session in memory for one window at a time. It refuses images, media, fonts, frames, sockets, beacons and reports. */
export function lockedSession(slot: number): Session {
  const own = session.fromPartition(`render-${slot}`, { cache: false });
  own.setSpellCheckerEnabled(false);
  own.setSpellCheckerLanguages([]);
  own.setPermissionCheckHandler(() => false);
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  own.on('will-download', (event) => event.preventDefault());
  own.webRequest.onBeforeRequest(({ url, resourceType }, answer) =>
    answer({ cancel: !/^(https?|blob|data):/.test(url) || !MAY_ASK.includes(resourceType) }),
  );
  return own;
}
