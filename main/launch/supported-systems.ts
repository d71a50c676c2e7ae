import { release } from 'node:os';

/** Darwin 22 is macOS 13. */
const MIN_DARWIN_VERSION = 22;

/** A sentence, if the `electron` package has no build that runs on this system. */
export function whyUnsupported(
  system = { platform: process.platform, arch: process.arch, release: release() },
): string | null {
  const { platform, arch } = system;
  if (platform !== 'darwin' && platform !== 'linux' && platform !== 'win32')
    return `Electron runs on Linux, macOS and Windows, and this is ${platform}.`;
  if (arch !== 'x64' && arch !== 'arm64')
    return `Electron needs a 64-bit system and Node.js (x64 or arm64), and this Node.js is for ${arch}.`;
  if (platform === 'darwin' && parseInt(system.release) < MIN_DARWIN_VERSION)
    return 'Electron needs macOS 13 (Ventura) or later.';
  return null;
}
