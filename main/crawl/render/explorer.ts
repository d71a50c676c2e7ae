import type { Step } from '../../launch/render-messages.ts';
import type { Call } from '../../page/page.ts';
import { callText } from '../../page/script/controls.ts';
import { withoutFragment } from '../../url/canonical.ts';
import { formPostHref } from '../../url/post.ts';
import type { PageLinks } from '../script-links/page-links.ts';
import { absolute, encodeField } from '../script-links/template.ts';
import { KINDS, pressablesOf, type Kind, type Pressable } from './pressables.ts';
import type { Caught, StepReport } from './step-report.ts';

/** Presses that only tell an address. They take a moment and make no request, so `maxClicks` does not count them. */
const MAX_LINK_PRESSES = 2000;
/** After this many presses of one sort have done nothing, the others of that sort are left alone. */
const MAX_IDLE_PRESSES = 4;
/** Less than this, in one block, is a clock or the name of a calendar's month. */
const MIN_GAIN_CHARS = 30;
const REPEATED: readonly Kind[] = ['more', 'scroll', 'next'];
const SCROLL: Pressable = { kind: 'scroll', signature: 'scroll', control: null, call: null };

/** Where a call led. `content`: it changed the page, or asked for something. `failed`: it threw. */
export type CallResult = { href: string } | 'nowhere' | 'content' | 'failed';

function hrefOf({ url, form }: Caught, pageEncoding: string): string {
  if (!form) return url;
  const encoding = /utf-?8/i.test(form.charset) ? 'utf-8' : pageEncoding;
  const query = form.fields.map((field) => field.map((text) => encodeField(text, encoding)).join('=')).join('&');
  return form.isPost ? formPostHref(withoutFragment(url), query) : url.replace(/[?#].*|$/s, () => query && `?${query}`);
}

const sortOf = ({ kind, call, control }: Pressable): string => `${kind} ${call?.name ?? control?.className}`;

/** Chooses what to press next in a rendered page, and notes what came of it. */
export class Explorer {
  /** By the text of each call that was made. */
  readonly results = new Map<string, { call: Call; result: CallResult }>();
  /** How many steps have brought content or a link. */
  fruitfulSteps = 0;
  hasGained = false;
  /** The budget ran out while there was more to try. */
  isCut = false;
  /** There was something to press, and no leave to. */
  isWithheld = false;
  private pressables: Pressable[] = [];
  private readonly spent = new Map<string, Kind>();
  private readonly idle = new Map<string, number>();
  /** Whether the last press of each sort only told an address. */
  private readonly onlyLeads = new Map<string, boolean>();
  private last: Pressable | undefined;
  private lastScrollGained = false;
  private clicks = 0;
  private linkPresses = 0;

  constructor(
    private readonly links: PageLinks,
    private readonly maxClicks: number,
    private readonly mayPress: boolean,
  ) {}

  /** Null when there is no more to do. `asked`: the page has asked for data since the last step began. */
  next(report: StepReport, asked: boolean): Step | null {
    if (this.last) this.record(this.last, report, asked);
    if (report.isLost) return null;
    if (report.controls) this.pressables = pressablesOf(report.controls);
    const waiting = [...this.pressables, SCROLL].filter((one) => this.isWaiting(one));
    this.isWithheld ||= !this.mayPress && waiting.some(({ control }) => control);
    const allowed = waiting.filter(({ control }) => this.mayPress || !control);
    const affordable = allowed.filter((one) => this.isAffordable(one));
    [this.last] = affordable.toSorted((one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind));
    this.isCut = !this.last && allowed.length > 0 && this.maxClicks > 0;
    return this.last ? { press: this.last.control?.number ?? null } : null;
  }

  private isWaiting(pressable: Pressable): boolean {
    const { signature, call, control } = pressable;
    if (this.spent.has(signature) || (this.idle.get(sortOf(pressable)) ?? 0) >= MAX_IDLE_PRESSES) return false;
    if (!call || !control || !this.links.addByRule(call, { ...control, text: control.label })) return true;
    this.spent.set(signature, 'link');
    return false;
  }

  private isAffordable(pressable: Pressable): boolean {
    const isFree = pressable.call !== null && this.onlyLeads.get(sortOf(pressable)) !== false;
    return isFree ? this.linkPresses < MAX_LINK_PRESSES : this.clicks < this.maxClicks;
  }

  private record(pressed: Pressable, report: StepReport, asked: boolean): void {
    const { kind, signature, control, call } = pressed;
    const { page } = this.links;
    const hrefs = report.caught.flatMap((caught) => absolute(hrefOf(caught, page.encoding), page) ?? []);
    const label = {
      text: control?.label ?? '',
      nofollow: control?.nofollow ?? false,
      chrome: control?.chrome ?? false,
      action: report.action,
    };
    for (const href of hrefs) this.links.add(href, label);
    const { newChars, newBlocks, grew, routed, threw } = report;
    const gained =
      newChars >= MIN_GAIN_CHARS || newBlocks > 1 || (newBlocks > 0 && (grew || (asked && kind !== 'scroll')));
    const [href] = hrefs;
    const onlyLed = href !== undefined && !routed && !gained;
    const sort = sortOf(pressed);
    this.onlyLeads.set(sort, onlyLed);
    if (onlyLed && call) this.linkPresses++;
    else this.clicks++;
    this.hasGained ||= gained;
    if (gained || href) this.fruitfulSteps++;
    // A pager's own number, and a tab that was open, do nothing though the others do.
    if (gained || href || asked) this.idle.set(sort, -MAX_IDLE_PRESSES * 4);
    else if (control) this.idle.set(sort, (this.idle.get(sort) ?? 0) + 1);
    if (gained) this.renew(kind);
    // A feed may have been busy with its last part, so one that has grown by scrolling gets a second try.
    const triesAgain = kind === 'scroll' && this.lastScrollGained;
    if (kind === 'scroll') this.lastScrollGained = gained;
    if (!(gained || triesAgain) || href || !REPEATED.includes(kind)) this.spent.set(signature, kind);
    if (!call) return;
    // A rule that was learnt from a call that acts would have the next such address fetched.
    const leads = href && !gained && !report.action;
    const result = leads ? { href } : gained || asked ? 'content' : threw ? 'failed' : 'nowhere';
    const earlier = this.results.get(callText(call))?.result;
    // One call that leads to two places depends on more than its arguments.
    const isSame = earlier === undefined || JSON.stringify(earlier) === JSON.stringify(result);
    this.results.set(callText(call), { call, result: isSame ? result : 'content' });
  }

  /** New content may be scrolled, and may have its own "more". Another tab has another list, with its own pager. */
  private renew(kind: Kind): void {
    if (kind === 'link' || kind === 'card' || kind === 'accordion') return;
    const renewed: Kind[] =
      kind === 'tab' ? ['more', 'scroll', 'number', 'next'] : kind === 'more' ? ['scroll'] : ['more', 'scroll'];
    for (const [signature, its] of this.spent) if (renewed.includes(its)) this.spent.delete(signature);
  }
}
