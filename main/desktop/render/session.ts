import { session, type Session } from 'electron';

/** A session in memory for one window at a time. It has no webRequest filter: beside the debugger's interception, that crashes pages. */
export function lockedSession(slot: number): Session {
  const own = session.fromPartition(`render-${slot}`, { cache: false });
  own.setSpellCheckerEnabled(false);
  own.setSpellCheckerLanguages([]);
  own.setPermissionCheckHandler(() => false);
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  own.on('will-download', (event) => event.preventDefault());
  return own;
}
