import type { ScriptNotes, ScriptSignals } from '../../../shared/script-signals.ts';
import { signalsOf } from '../../page/html/script-links.ts';
import type { PageScripts, ScriptLink } from '../../page/page.ts';
import { callText } from '../../page/script/controls.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { hasRoute } from '../../url/routes.ts';
import { headerValue } from '../../util/headers.ts';
import type { ReadPage } from '../read-result.ts';
import type { Sample } from '../script-links/learn.ts';
import type { LearntRules } from '../script-links/learnt-rules.ts';
import { mergeLinks, PageLinks } from '../script-links/page-links.ts';
import { postedFormOf, type PostedForm } from '../script-links/posted-form.ts';
import { pageContext } from '../script-links/template.ts';
import { ArchiveHints } from './archive-hints.ts';
import { Explorer } from './explorer.ts';
import { Hints } from './hints.ts';
import type { FetchedPage, PageRenderer, RenderedPage } from './page-renderer.ts';
import type { RenderSetup } from './setup.ts';

/** A notice about cookies brings fewer links than this. */
const MIN_NEW_LINKS = 5;

/** Whether the browser found content that the HTML lacks. A clock, a banner or a menu is none. */
function hasGained(plain: ReadPage, { page, asked }: RenderedPage, explorer: Explorer): boolean {
  const known = new Set(plain.links.map(({ key }) => key));
  const newLinks = page.links.filter(({ key }) => !known.has(key)).length;
  const [before = 0, after = 0] = [plain.scripts?.characters, page.scripts?.characters];
  if (explorer.hasGained || newLinks >= MIN_NEW_LINKS || after > 1.5 * before) return true;
  const differs = newLinks > 0 || after > before || page.fingerprints.gist !== plain.fingerprints.gist;
  return differs && (asked || plain.signals?.loadsContent === true);
}

/** Gets what a page leaves to its scripts: by a rule where there is one, and else in the browser. */
export class ScriptedPages {
  private readonly hints = new Hints();
  private readonly archiveHints = new ArchiveHints();

  constructor(
    private readonly setup: RenderSetup,
    private readonly renderer: PageRenderer,
    private readonly rules: LearntRules,
  ) {}

  async complete(fetched: FetchedPage, scripts: PageScripts): Promise<ReadPage> {
    const { policy } = this.setup.run;
    const { render, allowClicks, maxClicks, assets } = policy.settings;
    const { address, plain, headers } = fetched;
    const host = hostnameOf(address.key);
    const mayPress = !this.setup.cookies.hasCredentials(host) || allowClicks.includes(host);
    const context = pageContext(address.href, scripts);
    const rules = await this.rules.of(host);
    const learnt = mayPress && render !== 'off' ? rules.inPage(context) : [];
    const links = new PageLinks(policy, context, plain.fingerprints.gist, learnt);
    const open = scripts.links.filter((link) => !links.addByRule(link.call, link));

    // A page with a meta refresh only leads to another.
    const canRender =
      render !== 'off' && !plain.refresh && /^\s*text\/html/i.test(headerValue(headers, 'content-type') ?? '');
    const needsDom = render === 'always' || plain.needsScript === true || hasRoute(address.href);
    const hasHandlers = mayPress && open.some(({ call }) => !rules.keepsFailing(call));
    const isWithheld = render !== 'off' && !mayPress && open.some(({ guess }) => !guess);
    const withheld = isWithheld ? { clicksWithheld: host } : {};
    const isArchive = assets === 'save';
    const hints = isArchive ? [...scripts.hints, ...this.archiveHints.of(fetched)] : scripts.hints;
    if (!canRender || !(needsDom || hasHandlers || this.hints.isWorthTrying(context.url, hints))) {
      const { loadsContent } = render === 'off' ? (plain.signals ?? {}) : {};
      return withLinks(fetched, plain, links, open, { ...withheld, ...(loadsContent && { loadsContent }) });
    }

    const explorer = new Explorer(links, maxClicks, mayPress);
    const rendered = await this.renderer.render(fetched, explorer);
    if (rendered.page.rendering?.kind !== 'rendered') return withLinks(fetched, rendered.page, links, open, withheld);
    // To an archive, a gallery is content too.
    const gained = hasGained(plain, rendered, explorer) || (isArchive && rendered.embedsMore === true);
    const wasWorthIt = (isArchive && this.archiveHints.foundNewFile(plain, rendered.page)) || gained;
    // A post that has no comments says nothing of the next one. In an archive, even the empty list must replay.
    if (wasWorthIt || !rendered.asked || !(isArchive || plain.signals?.loadsContent))
      this.hints.record(context.url, hints, wasWorthIt ? 'gained' : rendered.asked ? 'asked' : 'idle');
    if (mayPress) links.learnt = (await this.learn(host, open, explorer, links)).inPage(context);

    // The HTML stays the capture where it has everything, as it will be once a rule makes the browser needless.
    const keepsDom = needsDom || gained;
    const page = keepsDom ? rendered.page : { ...plain, assets: rendered.page.assets };
    const left = (page.scripts?.links ?? []).filter(({ call, ...label }) => {
      const result = explorer.results.get(callText(call))?.result;
      return (result === undefined || result === 'failed') && !links.addByRule(call, label);
    });
    return withLinks(fetched, page, links, left, {
      ...(!keepsDom && { triedInBrowser: true }),
      ...(explorer.isCut && { clicksCut: maxClicks }),
      ...((explorer.isWithheld || isWithheld) && { clicksWithheld: host }),
      ...(rendered.wantsPost && { wantsPost: rendered.wantsPost }),
    });
  }

  async postedFormOf({ key, href }: Address): Promise<PostedForm | undefined> {
    if (!href.includes('?')) return undefined;
    return postedFormOf(href, (await this.rules.of(hostnameOf(key))).postingTo(new URL(href).pathname));
  }

  /** Only calls that stand in the HTML are learnt from, since it is there that a rule is used. */
  private learn(
    host: string,
    open: ScriptLink[],
    { results }: Explorer,
    { page }: PageLinks,
  ): ReturnType<LearntRules['learn']> {
    const made = [...new Set(open.map(({ call }) => callText(call)))].flatMap((text) => results.get(text) ?? []);
    const needsBrowser = new Set(made.filter(({ result }) => result === 'content').map(({ call }) => call.name));
    const leads = new Set(made.filter(({ result }) => typeof result === 'object').map(({ call }) => call.name));
    const samples = made.flatMap(({ call, result }): Sample[] => {
      if (needsBrowser.has(call.name)) return [];
      if (typeof result === 'object') return [{ call, page, href: result.href }];
      // The pager's own number and a locked post lead nowhere, though the function does.
      return result === 'nowhere' && !leads.has(call.name) ? [{ call, page, href: null }] : [];
    });
    const failed = made.filter(({ result }) => result === 'failed').map(({ call }) => call);
    return this.rules.learn(host, samples, failed);
  }
}

/** `left` are the script links that were not followed. */
function withLinks(
  { address }: FetchedPage,
  page: ReadPage,
  links: PageLinks,
  left: ScriptLink[],
  notes: ScriptSignals & ScriptNotes,
): ReadPage {
  for (const link of left) if (link.guess) links.add(link.guess, link);
  const followed = new Set(links.links.map(({ key }) => key)).size;
  const signals = {
    ...signalsOf(left.filter(({ guess }) => !guess)),
    ...(followed > 0 && { followedScriptLinks: followed }),
    ...(links.wantsPost && { wantsPost: links.wantsPost }),
    ...notes,
  };
  return { ...page, scripts: undefined, links: mergeLinks(page.links, links.links, address.key), signals };
}
