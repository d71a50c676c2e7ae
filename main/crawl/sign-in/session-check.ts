import type { IndexedPage } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import {
  demandsSignIn,
  destinationOf,
  greetsGuest,
  offersLogOut,
  refusalIn,
  replacesCapture,
  type Answer,
} from '../commit/login-answers.ts';
import { pageOf, type Outcome } from '../commit/outcome.ts';
import { isTransient } from '../fetch/results.ts';
import type { SessionWatch } from './session-watch.ts';

const MAX_CONTROL_PAGES = 4;
const MAX_HOPS_TO_LOGIN = 3;
const MAX_PUBLIC_PAGES = 40;

/** `unclear`: no page was found that needs the session. `unknown`: a request was aborted. */
export type SessionState = 'ended' | 'alive' | 'unclear' | 'unknown';

export interface SessionCheckSetup {
  /** Stored pages that are likely to be in the same part of the site as this URL. */
  pagesNear(id: number): Promise<IndexedPage[]>;
  /** Null where our rules forbid the request. */
  ask(address: Address, anonymous: boolean): Promise<Answer | null>;
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/**
 * Finds out whether a host's session has ended, or only some pages are closed to this account. A public page says
 * nothing of that, so it looks for a witness: a page that it had, and that a request without cookies does not get.
 */
export class SessionCheck {
  /** Pages that look the same without the session. They are not asked for again. */
  private readonly publicPages = new Set<string>();

  constructor(
    private readonly watch: SessionWatch,
    private readonly setup: SessionCheckSetup,
  ) {}

  async run(suspects: Outcome[]): Promise<SessionState> {
    const refusals = new Set(['login', ...suspects.flatMap((suspect) => refusalIn(suspect) ?? [])]);
    const controls = await this.controlPages(suspects);
    for (const control of controls) {
      const state = await this.tryPage(control, refusals);
      if (state !== 'unclear') return state;
    }
    // No page shows that the session lasts, and the crawl cannot even begin.
    return suspects.some((one) => one.url.role === 'root' && demandsSignIn(one)) ? 'ended' : 'unclear';
  }

  /** Whether a stored page now leads to a login page, which its address need not give away. */
  async losesCapture(outcome: Outcome): Promise<boolean> {
    let answer: Answer | null = replacesCapture(outcome) ? outcome : null;
    for (let hops = 0; answer && hops <= MAX_HOPS_TO_LOGIN; hops++) {
      // An aborted request leaves the question open, and then the capture is the safer choice.
      if (demandsSignIn(answer) || answer.result.kind === 'aborted') return true;
      const destination = destinationOf(answer);
      answer = destination && (await this.setup.ask(destination, false));
    }
    return false;
  }

  private async tryPage(page: Address & { gist?: string | null }, refusals: Set<string>): Promise<SessionState> {
    const { watch, setup } = this;
    const isRefused = (answer: Answer): boolean =>
      refusals.has(refusalIn(answer) ?? '') && (!page.gist || pageOf(answer)?.fingerprints.gist !== page.gist);
    const answer = await setup.ask(page, false);
    if (!answer || isTransient(answer.result)) return 'unclear';
    if (answer.result.kind === 'aborted') return 'unknown';
    const wasMemberPage = page.key === watch.memberPage?.key;
    if (isRefused(answer) || (wasMemberPage && greetsGuest(answer))) return 'ended';
    if (!pageOf(answer)) return 'unclear';
    if (page.key === watch.witness?.key && (!wasMemberPage || offersLogOut(answer))) return 'alive';

    const asGuest = await setup.ask(page, true);
    if (asGuest?.result.kind !== 'response') return asGuest?.result.kind === 'aborted' ? 'unknown' : 'unclear';
    const isMemberPage = offersLogOut(answer) && pageOf(asGuest) !== null && !offersLogOut(asGuest);
    if (refusalIn(asGuest) === null && !isMemberPage) {
      this.publicPages.add(page.key);
      return 'unclear';
    }
    // One that merely offers to log out is no lasting witness: it would be served after the session's end too.
    if (refusalIn(asGuest) !== null) watch.witness = page;
    return 'alive';
  }

  /** The likeliest witnesses first. */
  private async controlPages(suspects: Outcome[]): Promise<Address[]> {
    const { witness, memberPage } = this.watch;
    const url = suspects.at(-1)?.url;
    const mayLookFurther = url !== undefined && this.publicPages.size < MAX_PUBLIC_PAGES;
    const near = mayLookFurther ? await this.setup.pagesNear(url.id) : [];
    const closeness = ({ key }: Address): number => sharedLength(key, url?.key ?? '');
    const pages = [witness ?? [], memberPage ?? [], near.sort((a, b) => closeness(b) - closeness(a) || b.id - a.id)];
    const passed = new Set([...this.publicPages, ...suspects.map((suspect) => suspect.url.key)]);
    return pages
      .flat()
      .filter(({ key }) => !passed.has(key) && passed.add(key))
      .slice(0, MAX_CONTROL_PAGES);
  }
}
