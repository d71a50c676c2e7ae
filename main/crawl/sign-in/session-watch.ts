import type { SignIn } from '../../../shared/sign-in.ts';
import { listsPages } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { demandsSignIn, destinationOf, greetsGuest, offersLogOut, refusalIn } from '../commit/login-answers.ts';
import type { Outcome } from '../commit/outcome.ts';

/** A root may show the login form to everyone, so the other roots get their turn before the session is judged. */
const MAX_WITHHELD_ROOTS = 5;

/**
 * Watches the answers of a host that the operator has signed in to. One that may mean that the session has ended is
 * withheld from the store until `SessionCheck` has found out.
 */
export class SessionWatch {
  /** A page that is known to look different without the session. Asking for it again shows whether that lasts. */
  witness: Address | null = null;
  /** The latest page that offered to log out. */
  memberPage: Address | null = null;
  private withheld: Outcome[] = [];
  /** When the sign-in was made that the withheld answers came under. */
  private signedInAt: number | undefined;

  constructor(readonly signIn: () => SignIn | undefined) {}

  /** Returns whether it has kept the outcome. */
  withholds(outcome: Outcome): boolean {
    const signIn = this.signIn();
    if (!signIn || (listsPages(outcome.url.role) && !demandsSignIn(outcome))) return false;
    if (!this.isSuspect(outcome)) {
      if (offersLogOut(outcome)) this.memberPage = outcome.url;
      return false;
    }
    if (this.withheld.length === 0) this.signedInAt = signIn.at;
    this.withheld.push(outcome);
    return true;
  }

  /** `lastChance`: the host's queue is empty. */
  needsCheck(lastChance: boolean): boolean {
    const { withheld } = this;
    if (withheld.length === 0) return false;
    return lastChance || withheld.length >= MAX_WITHHELD_ROOTS || withheld.some(({ url }) => url.role !== 'root');
  }

  /** The operator has signed in anew since the answers were withheld, so they say nothing any more. */
  get isOutdated(): boolean {
    return this.signIn()?.at !== this.signedInAt;
  }

  takeWithheld(): Outcome[] {
    return this.withheld.splice(0);
  }

  private isSuspect(outcome: Outcome): boolean {
    const refusal = refusalIn(outcome);
    if (refusal === null) return this.memberPage !== null && greetsGuest(outcome);
    const destination = destinationOf(outcome);
    const redirectsAsBefore = destination !== null && destination.href === outcome.url.earlier?.evidence?.to;
    return refusal === 'login' || !redirectsAsBefore;
  }
}
