import { InvalidArgumentError, Option, type Command } from 'commander';
import { localTime } from '../../shared/codes/phrases.ts';
import type { CrawlSummary } from '../../shared/commands.ts';
import type { SavedSearch } from '../../shared/saved-searches.ts';
import { nameWeekday, Weekday, WeeklyTime } from '../../shared/schedule.ts';
import { define, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { count, print, type Lines } from './output.ts';

interface ScheduleOptions extends CommonOptions {
  at?: string;
  days?: Weekday[];
  every?: number;
  quick?: boolean;
  background?: boolean;
  off?: boolean;
}

const DAY_NAMES = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const DAY_GROUPS: Record<string, string> = { daily: 'mon-sun', weekdays: 'mon-fri', weekends: 'sat-sun' };

function dayIndex(name: string): number {
  const index = name.length < 3 ? -1 : DAY_NAMES.findIndex((day) => day.startsWith(name));
  if (index < 0) throw new InvalidArgumentError('Give days such as mon,thu or mon-fri.');
  return index;
}

function weekdays(text: string): Weekday[] {
  const ranges = text
    .toLowerCase()
    .split(',')
    .map((part) => {
      const [first = '', ...rest] = (DAY_GROUPS[part.trim()] ?? part.trim()).split('-');
      return [dayIndex(first), dayIndex(rest.join('-') || first)] as const;
    });
  // fri-mon goes through the weekend.
  return Weekday.options.filter((_, day) => ranges.some(([from, to]) => (day - from + 7) % 7 <= (to - from + 7) % 7));
}

function timeOfDay(text: string): string {
  const time = text.trim().padStart(5, '0');
  if (!WeeklyTime.shape.time.safeParse(time).success)
    throw new InvalidArgumentError('It must be HH:MM, from 00:00 to 23:59.');
  return time;
}

function hours(text: string): number {
  if (!/^\d{1,5}(\.\d+)?$/.test(text) || Number(text) === 0)
    throw new InvalidArgumentError('It must be hours, more than 0.');
  return Number(text);
}

function scheduleLines(
  { recrawlAt, recrawlEveryHours, recrawlQuick, nextRecrawlAt }: CrawlSummary,
  data?: string,
): Lines {
  const when = recrawlAt
    ? `at ${recrawlAt.time} on ${recrawlAt.days.map((day) => nameWeekday(day, 'en')).join(', ')}`
    : recrawlEveryHours !== null && `every ${count(recrawlEveryHours, 'hour')}`;
  if (!when) return ['No recrawl is scheduled.'];
  return [
    `A ${recrawlQuick ? 'quick ' : ''}recrawl is scheduled ${when}.`,
    nextRecrawlAt === null
      ? 'The crawl is stopped, so the schedule waits for "crawldeck resume".'
      : `The next is due ${nextRecrawlAt <= Date.now() ? 'now' : localTime(nextRecrawlAt, 'cli')}.`,
    data === undefined
      ? 'It runs while the app or "crawldeck serve" does.'
      : 'It runs while "crawldeck serve" does for this crawl, or the app once it has opened the crawl.',
  ];
}

function schedule(options: ScheduleOptions, command: Command): Promise<void> {
  const { at: time, days = Weekday.options, every: everyHours = null, quick, background, off } = options;
  if (time === undefined && options.days) command.error('error: --days needs --at');
  const isChange = time !== undefined || everyHours !== null || off;
  if (!isChange && (quick || background)) command.error('error: give --at or --every too');
  return withCrawl(options, async (service, crawl) => {
    const at = time === undefined ? null : { days, time };
    const summary = await (isChange
      ? service.scheduleRecrawl({ crawl, everyHours, at, quick, background })
      : service.openCrawl({ folder: crawl, remember: false }));
    print(options, summary, scheduleLines(summary, options.data));
  });
}

export function addWatchCommands(program: Command): void {
  define(program, 'schedule', 'show or set when the crawl is visited again', [
    'schedule --at 07:30 --days mon-fri --quick',
    'schedule --every 6',
    'schedule --off',
  ])
    .addOption(new Option('--at <time>', "HH:MM on this computer's clock").argParser(timeOfDay).conflicts('every'))
    .option('--days <days>', 'such as mon,thu or mon-fri (default: every day)', weekdays)
    .option('--every <hours>', 'so long after the end of each run', hours)
    .option('--quick', 'look only where new pages appear')
    .option('--background', 'keep the app in the tray when its window is closed')
    .addOption(new Option('--off', 'remove the schedule').conflicts(['at', 'every', 'quick', 'background']))
    .action(schedule);

  define(program, 'save-search <query>', 'report the pages that come to match a search', [
    'save-search \'"road works" -cancelled\'',
    'save-search 채용 --remove',
  ])
    .option('--remove', 'stop watching it')
    .action((query: string, options: CommonOptions & { remove?: boolean }) =>
      withCrawl(options, async (service, crawl) => {
        const searches = await service[options.remove ? 'removeSavedSearch' : 'saveSearch']({ crawl, query });
        print(options, { searches }, [
          options.remove ? 'Removed.' : 'Saved. Each recrawl will report its new matches.',
        ]);
      }),
    );

  define(program, 'saved-searches', 'list the saved searches, each with its unread matches', [
    'saved-searches --mark-read',
  ])
    .option('--mark-read', 'do not list these matches again')
    .action((options: CommonOptions & { markRead?: boolean }) =>
      withCrawl(options, async (service, crawl) => {
        const searches = await service.listSavedSearches({ crawl });
        print(options, { searches }, searches.length > 0 ? searches.flatMap(matchLines) : ['No search is saved.']);
        if (options.markRead) for (const { query } of searches) await service.markSearchRead({ crawl, query });
      }),
    );
}

export function matchLines({ query, matches, total }: SavedSearch): string[] {
  return [
    `${query}: ${total === 0 ? 'no' : total.toLocaleString('en')} new ${total === 1 ? 'match' : 'matches'}`,
    ...matches.map(({ title, url }) => `  ${title}  ${url}`),
    ...(total > matches.length ? [`  and ${(total - matches.length).toLocaleString('en')} more`] : []),
  ];
}
