import { createHash } from 'node:crypto';
import { fixed, linkTo, type Entry, type Link, type Section } from './pages.ts';

const monthName = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });

/** Every month has one before and one after it; few have an event. */
export function calendar(eventFolder: string, events: Entry[]): Section {
  return ({ pathname }) => {
    const [, month] = /^\/calendar\/(\d{4}-(?:0[1-9]|1[0-2]))$/.exec(pathname) ?? [];
    if (!month) return undefined;
    const monthLink = (text: string, months: number): Link => {
      const date = new Date(month);
      date.setUTCMonth(date.getUTCMonth() + months);
      return { text, href: date.toISOString().slice(0, 7) };
    };
    const due = events.filter(({ facts }) => facts.Peak?.startsWith(month));
    return {
      title: `Sky calendar for ${monthName.format(new Date(month))}`,
      paragraphs: [due.length > 0 ? 'Worth staying up for:' : 'Nothing is listed for this month.'],
      links: [
        ...due.map((event) => linkTo(eventFolder, event)),
        monthLink('Previous month', -1),
        monthLink('Next month', 1),
      ],
    };
  };
}

/** One list under every combination of filters and sorts, in every order of choosing them. */
export function facets(entryFolder: string, entries: Entry[], filters: string[]): Section {
  const valuesOf = (fact: string): string[] => [...new Set(entries.map(({ facts }) => facts[fact] ?? ''))];
  const choices = [
    ...filters.map((fact) => ({ name: fact.toLowerCase(), values: valuesOf(fact) })),
    { name: 'sort', values: ['number', 'name'] },
    { name: 'show', values: ['10', '20', '50'] },
  ];
  return ({ pathname, searchParams: chosen }) => {
    if (pathname !== '/browse') return undefined;
    const matching = entries.filter(({ facts }) =>
      filters.every((fact) => [null, facts[fact]].includes(chosen.get(fact.toLowerCase()))),
    );
    if (chosen.get('sort') === 'name') matching.sort((a, b) => a.title.localeCompare(b.title, 'en'));
    const refinements = choices
      .filter(({ name }) => !chosen.has(name))
      .flatMap(({ name, values }) =>
        values.map((value) => ({
          text: `${name}: ${value}`,
          href: `?${new URLSearchParams([...chosen, [name, value]])}`,
        })),
      );
    const shown = matching.slice(0, Number(chosen.get('show') ?? 10));
    return {
      title: 'Browse with filters',
      paragraphs: [`${matching.length} match your choice.`],
      links: [...shown.map((entry) => linkTo(entryFolder, entry)), ...refinements],
    };
  };
}

/** A listing whose two subfolders are both the folder itself, as symbolic links would make them. */
export const folderCycle: Section = ({ pathname }) =>
  /^\/files\/((current|backup)\/)*$/.test(pathname)
    ? { title: 'Index of files', links: ['current/', 'backup/'].map((href) => ({ text: href, href })) }
    : undefined;

export const redirectLoop = fixed({
  '/loop/east': { redirect: '/loop/west', status: 302 },
  '/loop/west': { redirect: '/loop/east', status: 302 },
});

/** Each page hands out a new token in its links. It is made from the address, so that a recrawl meets the same ones. */
export function withSessionToken(section: Section): Section {
  return (url) => {
    const answer = section(url);
    if (!answer || !('links' in answer)) return answer;
    const token = createHash('sha256').update(url.pathname).update(url.search).digest('hex').slice(0, 24);
    return { ...answer, links: answer.links?.map(({ text, href }) => ({ text, href: `${href}?visit=${token}` })) };
  };
}
