import type { BrowserWindow } from 'electron';
import type { Worker } from 'node:worker_threads';
import type { SignInRequest } from '../../../shared/bridge.ts';
import type { Language } from '../../../shared/codes/phrases.ts';
import type { SignIn } from '../../../shared/sign-in.ts';
import { startServiceThread, type NetworkCalls } from './service-link.ts';
import { SignInWindow } from './sign-in-window.ts';

/** Opens one sign-in window at a time, on whichever thread the service now runs in. */
export class SignIns {
  private network: NetworkCalls | undefined;
  private window: SignInWindow | undefined;

  startServiceThread(): Worker {
    const { worker, network } = startServiceThread();
    this.network = network;
    return worker;
  }

  async open(parent: BrowserWindow, request: SignInRequest, language: Language): Promise<SignIn[] | null> {
    this.window?.focus();
    if (this.window || !this.network) return null;
    this.window = new SignInWindow(parent, this.network, language);
    return this.window.run(request).finally(() => (this.window = undefined));
  }
}
