import { spawn, type ChildProcess } from 'node:child_process';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** What the app sends to its launcher once the window is on the screen. */
export const WINDOW_SHOWN = 'window-shown';
const MAX_STDERR_CHARS = 8000;
/** Output can trail the exit, and the pipe may never close if a helper process outlives the app. */
const STDERR_DELAY_MS = 200;

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Chromium refuses to run as root with its sandbox. For everyone else the sandbox stays on. */
export function sandboxSwitches(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** Editors that are built on Electron leave ELECTRON_RUN_AS_NODE in their terminals, which would make it plain Node. */
export function electronEnvironment(): Record<string, string> {
  const { ELECTRON_RUN_AS_NODE, ...rest } = process.env;
  return rest as Record<string, string>;
}

interface ElectronProcess {
  child: ChildProcess;
  /** Call it after the exit. Chromium writes warnings on a healthy system too, so they are shown only after a failure. */
  lastStderr(): Promise<string>;
}

/** Starts Electron with an IPC channel. The app ends when the channel closes. */
export function spawnElectron(program: string, args: string[], { detached = false } = {}): ElectronProcess {
  const env = electronEnvironment();
  const child = spawn(program, [...sandboxSwitches(), ...args], {
    env,
    detached,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let stderr = '';
  child.stderr?.on('data', (chunk) => (stderr = (stderr + chunk).slice(-MAX_STDERR_CHARS)));
  return { child, lastStderr: () => sleep(STDERR_DELAY_MS).then(() => stderr) };
}

/** One sentence from what Electron wrote before it ended with no window. */
export function explainFailedStart(program: string, stderr: string, ending: string): string {
  const library = /error while loading shared libraries: ([^\s:]+)/.exec(stderr)?.[1];
  if (library) return `Electron needs ${library}, which is missing; installing the chromium package brings it.`;

  if (/SUID sandbox helper|No usable sandbox/.test(stderr)) {
    const helper = join(dirname(program), 'chrome-sandbox');
    return `Electron's sandbox is not set up; to set it up, run: sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`;
  }
  if (/Missing X server|platform failed to initialize|Failed to connect to Wayland/.test(stderr)) {
    return 'The display could not be opened.';
  }
  const lastLine = stderr.trim().split('\n').at(-1);
  return `Electron ended (${ending}) before it showed a window${lastLine ? `: ${lastLine}` : '.'}`;
}
