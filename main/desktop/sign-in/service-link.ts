import { safeStorage } from 'electron';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { KeyRing } from '../../model/key-ring.ts';
import type { WindowNetwork } from '../../service/sign-in/window-network.ts';
import { answerCalls, callsOver } from '../../service/threads/port-calls.ts';
import { packageFile } from '../../util/package-files.ts';

export type NetworkCalls = Pick<WindowNetwork, keyof WindowNetwork>;

/** On Linux without a key ring, encryption is not available, since Chromium's fixed key would protect nothing. */
const systemKeyRing: KeyRing = {
  encrypt: async (text) =>
    safeStorage.isEncryptionAvailable() ? safeStorage.encryptString(text).toString('base64') : null,
  async decrypt(encrypted) {
    try {
      return safeStorage.decryptString(Buffer.from(encrypted, 'base64'));
    } catch {
      // The key ring is locked, or the crawl comes from another computer.
      return null;
    }
  },
};

/** Starts the service's thread with the key ring, which only this thread can reach, and the sign-in window's calls. */
export function startServiceThread(): { worker: Worker; network: NetworkCalls } {
  const [keyRing, network] = [new MessageChannel(), new MessageChannel()];
  answerCalls(keyRing.port1, systemKeyRing);
  const workerData = { keyRing: keyRing.port2, network: network.port2 };
  return {
    worker: new Worker(packageFile('dist', 'service-thread.js'), {
      workerData,
      transferList: Object.values(workerData),
    }),
    network: callsOver<NetworkCalls>(network.port1, [
      'open',
      'privateAddressOf',
      'allowHost',
      'trusts',
      'takeOver',
      'close',
    ]),
  };
}
