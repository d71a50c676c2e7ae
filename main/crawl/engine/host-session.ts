import type { SignIn } from '../../../shared/sign-in.ts';
import type { Parking } from '../../model/records.ts';
import { asNeverTried, type Outcome } from '../commit/outcome.ts';
import { SessionCheck, type SessionCheckSetup } from '../sign-in/session-check.ts';
import { SessionWatch } from '../sign-in/session-watch.ts';

/** What to do with the withheld answers, and whether the host must wait for the operator. */
interface Settlement {
  /** To go back into the queue. */
  requeued: Outcome[];
  /** To be committed like any other answer. */
  released: Outcome[];
  parking: Parking | null;
}

/** A host's queue's view of the operator's sign-in: it withholds doubtful answers, and says when to park the host. */
export class HostSession {
  private readonly watch: SessionWatch;
  private readonly check: SessionCheck;
  /** A stored page demands a sign-in, and no other has shown that the session lasts. Reported when the host is done. */
  private doubt: Parking | null = null;

  constructor(signIn: () => SignIn | undefined, setup: SessionCheckSetup) {
    this.watch = new SessionWatch(signIn);
    this.check = new SessionCheck(this.watch, setup);
  }

  /** Set while the sign-in is encrypted and this process has no key, as on a cluster's other machines. */
  get lock(): Parking | null {
    const signIn = this.watch.signIn();
    return signIn && !signIn.secrets ? { reason: 'sign-in-unreadable', evidence: { site: signIn.site } } : null;
  }

  /** The operator has signed in anew since the last check began. */
  get isRenewed(): boolean {
    return this.watch.isOutdated;
  }

  withholds(outcome: Outcome): boolean {
    return this.watch.withholds(outcome);
  }

  needsCheck(lastChance: boolean): boolean {
    return this.watch.needsCheck(lastChance);
  }

  takeDoubt(): Parking | null {
    const { doubt } = this;
    this.doubt = null;
    return this.watch.isOutdated ? null : doubt;
  }

  /** To be called while no request to the host is under way. */
  async settle(): Promise<Settlement> {
    const { watch, check } = this;
    const suspects = watch.takeWithheld();
    const state = watch.isOutdated ? 'unknown' : await check.run(suspects);
    const signedOut = ({ url }: Outcome): Parking => ({ reason: 'signed-out', evidence: { url: url.href } });
    if (state === 'ended' || state === 'unknown' || watch.isOutdated) {
      const first = state === 'ended' ? suspects[0] : undefined;
      return { requeued: suspects.map(asNeverTried), released: [], parking: first ? signedOut(first) : null };
    }
    if (state === 'alive') this.doubt = null;
    const released: Outcome[] = [];
    for (const suspect of suspects) {
      const leadsToLogin = await check.losesCapture(suspect);
      if (leadsToLogin && state === 'unclear') this.doubt ??= signedOut(suspect);
      released.push({ ...suspect, leadsToLogin, signInConfirmed: state === 'alive' });
    }
    return { requeued: [], released, parking: null };
  }
}
