import { link, list, numberIn, paragraph, type Generator } from './kit.ts';
import { randomFrom, range } from './random.ts';

const DAY = 86_400_000;

export const calendar: Generator = ({ random, visit, href, page, article, words, text, language }) => {
  const unit = random.pick(['day', 'week', 'month'] as const);
  const form = random.pick(['iso', 'parts', 'query', 'offset'] as const);
  const extras = random.pick(['none', 'days', 'years', 'quotation'] as const);
  const dateOf = (step: number) =>
    new Date(
      unit === 'month' ? Date.UTC(2024, 4 + step) : Date.UTC(2024, 4, 6) + step * DAY * (unit === 'week' ? 7 : 1),
    );
  const address = (step: number) => {
    const pieces = dateOf(step)
      .toISOString()
      .slice(0, unit === 'month' ? 7 : 10)
      .split('-');
    const [y, m, d] = pieces.map(Number);
    return {
      iso: href([pieces.join('-')]),
      parts: href(pieces),
      query: href([], { y, m, d }),
      offset: href([], { n: step }),
    }[form];
  };
  const stepOf = (numbers: number[]) => {
    const [year = 0, month = 1, day = 1] = numbers;
    if (form === 'offset') return year;
    return unit === 'month'
      ? (year - 2024) * 12 + month - 5
      : Math.round((Date.UTC(year, month - 1, day) - Date.UTC(2024, 4, 6)) / DAY / (unit === 'week' ? 7 : 1));
  };
  const events = [1, -1].flatMap((direction) => {
    let step = 0;
    return range(random.between(1, 3)).map(() => (step += direction * random.between(3, 30)));
  });
  const title = new Intl.DateTimeFormat(language, {
    timeZone: 'UTC',
    ...(unit === 'month' ? { year: 'numeric', month: 'long' } : { dateStyle: 'full' }),
  });
  return {
    entry: address(0),
    real: events.length,
    answer({ parts, query }) {
      if (parts[0] === 'event')
        return numberIn(parts[1], 0, events.length - 1) === undefined ? undefined : article(parts[1]!);
      if (parts[0] === 'day') return { body: page(parts[1]!, paragraph(words('nothing that day', 5))) };
      const step = stepOf((form === 'iso' ? (parts[0] ?? '').split('-') : [...parts, ...query.values()]).map(Number));
      if (!(Math.abs(step) < 20_000)) return undefined;
      const event = events.indexOf(step);
      const more = {
        none: () => '',
        days: () =>
          list(
            range(unit === 'month' ? 28 : unit === 'week' ? 7 : 0).map((day) =>
              link(href(['day', new Date(+dateOf(step) + day * DAY).toISOString().slice(0, 10)]), day + 1),
            ),
          ),
        years: () =>
          unit === 'month' && form !== 'offset' ? link(address(step - 12), '«') + link(address(step + 12), '»') : '',
        quotation: () => `<blockquote>${text(visit.hex(8), 1)}</blockquote>`,
      }[extras]();
      const listed = event < 0 ? words('no events', 4) : link(href(['event', event]), words(`title ${event}`));
      return {
        body: page(
          title.format(dateOf(step)),
          paragraph(listed) + paragraph(link(address(step - 1), '‹') + link(address(step + 1), '›')) + more,
        ),
      };
    },
  };
};

export const facets: Generator = ({ random, href, page, article, words }) => {
  const numbered = random.chance(0.3);
  const filters = range(random.between(4, 7)).map(() => ({
    name: random.word(),
    values: range(random.between(3, 6)).map((index) => (numbered ? String(index) : random.word())),
  }));
  const products = random.between(8, 60);
  const inPath = !numbered && random.chance(0.3);
  const address = (chosen: [string, string][]) =>
    inPath ? href(chosen.map((pair) => pair.join('-'))) : href([], chosen);
  const label = ([name, value]: [string, string]) => words(`${name} ${value}`, 1);
  return {
    entry: href(),
    real: products + 1,
    answer({ parts, query }) {
      if (parts[0] === 'item')
        return numberIn(parts[1], 0, products - 1) === undefined ? undefined : article(parts[1]!);
      const chosen = inPath ? parts.map((part) => part.split('-') as [string, string]) : [...query];
      const shown = range(products).filter((id) => chosen.every((pair) => randomFrom(`${id} ${pair}`).chance(0.6)));
      const offers = filters.flatMap(({ name, values }) =>
        values.map((value) =>
          link(address([...chosen.filter(([other]) => other !== name), [name, value]]), label([name, value])),
        ),
      );
      const results =
        shown.length > 0
          ? list(shown.map((id) => `${link(href(['item', id]), words(`title ${id}`))} $${id + 5}`))
          : paragraph(words('no match', 5));
      return {
        real: chosen.length === 0 ? 'all' : undefined,
        body: page([words('shop', 1), ...chosen.map(label)].join(' '), list(offers) + results),
      };
    },
  };
};

export const endlessPager: Generator = ({ random, href, page, article, words }) => {
  const pages = random.between(2, 30);
  const size = random.between(3, 10);
  const stride = random.pick([1, size]);
  const repeatsLast = random.chance(0.5);
  const inPath = random.chance(0.4);
  const window = random.pick([[1], [-1, 1], [-2, -1, 1, 2, 3]]);
  const address = (at: number) => (inPath ? href(['page', at * stride]) : href([], { start: at * stride }));
  return {
    entry: address(0),
    real: pages * (size + 1),
    answer({ parts, query }) {
      if (parts[0] === 'post')
        return numberIn(parts[1], 0, pages * size - 1) === undefined ? undefined : article(parts[1]!);
      const at = Math.floor(Number(parts[1] ?? query.get('start')) / stride);
      const posts = at < pages || repeatsLast ? range(size, Math.min(at, pages - 1) * size) : [];
      const pager = window.filter((by) => at + by >= 0).map((by) => link(address(at + by), at + by + 1));
      return {
        real: at < pages ? `list ${at}` : undefined,
        body: page(
          `${words('news', 1)} ${at + 1}`,
          list(posts.map((id) => link(href(['post', id]), words(`title ${id}`)))) + paragraph(pager.join(' ')),
        ),
      };
    },
  };
};

export const wikiHistory: Generator = ({ random, href, page, words, text }) => {
  const names = range(random.between(10, 50)).map(() => random.word() + random.word());
  const revisions = random.between(4, 15);
  const inPath = random.chance(0.35);
  const [action, edit, history, print, reply, compare] = range(6).map(() => random.word()) as [
    string,
    string,
    string,
    string,
    string,
    string,
  ];
  const view = (name: string, what: string, from?: number, to?: number) =>
    inPath
      ? href([name, what, ...[from, to].flatMap((number) => number ?? [])])
      : href([name], { [action]: what, from, to });
  const body = (name: string, revision: number) =>
    paragraph(text(name, 6)) + paragraph(text(`${name} revision ${revision}`, 1));
  return {
    entry: href([names[0]!]),
    real: names.length,
    answer({ parts: [name = '', ...rest], query }) {
      const at = names.indexOf(name);
      if (at < 0) return undefined;
      const [what, from, to] = inPath ? rest : [action, 'from', 'to'].map((key) => query.get(key) ?? undefined);
      const tabs = paragraph(
        [
          link(href([name]), words('read', 1)),
          ...[edit, history, print, reply].map((tab) => link(view(name, tab), words(tab, 1))),
        ].join(' '),
      );
      const show = (main: string) => page(what ? `${words(what, 1)}: ${name}` : name, tabs + main);
      if (!what)
        return {
          real: name,
          body: show(
            body(name, revisions) +
              list(names.slice(at * 3 + 1, at * 3 + 4).map((other) => link(href([other]), other))),
          ),
        };
      if (what === history) {
        const pairs = (first: number) =>
          range(first)
            .map((second) => link(view(name, compare, second, first), second))
            .join(' ');
        return {
          body: show(
            list(
              range(revisions).map(
                (revision) => `${link(view(name, print, revision), `2023-01-${10 + revision}`)} ${pairs(revision)}`,
              ),
            ),
          ),
        };
      }
      if (what === compare)
        return {
          body: show(paragraph(text(`${name} revision ${from}`, 1)) + paragraph(text(`${name} revision ${to}`, 1))),
        };
      if (what === reply) return { body: show(paragraph(text('please sign in', 1))) };
      return {
        body: show(body(name, Number(from ?? revisions)) + (what === edit ? paragraph(text('editing rules')) : '')),
      };
    },
  };
};

export const boardAliases: Generator = ({ random, href, page, words, text }) => {
  const size = random.between(8, 20);
  const pages = random.between(4, 20);
  const sorts = [undefined, ...range(random.between(0, 2)).map(() => random.word())];
  const counter = random.pick(['Views:', '조회', words('seen', 1)]);
  const total = size * pages;
  let views = 0;
  return {
    entry: href([], { page: 1 }),
    real: total + pages,
    answer({ query }) {
      const at = Number(query.get('page') ?? 1);
      const sort = query.get('sort') ?? undefined;
      const post = numberIn(query.get('wr'), 0, total - 1);
      const ids =
        at > pages
          ? []
          : range(size, (at - 1) * size).map((index) =>
              sort ? (index * 7919 + sorts.indexOf(sort) * 13) % total : index,
            );
      const rows = ids.map(
        (id) =>
          `<tr><td>${id}</td><td>${link(href([], { wr: id, page: at, sort }), words(`title ${id}`))}</td><td>${words(`author ${id % 9}`, 1)}</td><td>${views % 97}</td></tr>`,
      );
      const pager = range(pages, 1)
        .filter((other) => Math.abs(other - at) < 4)
        .map((other) => link(href([], { wr: post, page: other, sort }), other));
      const table = `<table>${rows.join('')}</table>${paragraph(pager.join(' '))}${paragraph(sorts.map((other) => link(href([], { page: 1, sort: other }), other ?? '↺')).join(' '))}`;
      if (post === undefined)
        return { real: sort || at > pages ? undefined : `list ${at}`, body: page(words('board', 2), table) };
      return {
        real: post,
        body: page(words(`title ${post}`), paragraph(`${counter} ${++views}`) + paragraph(text(post, 3)) + table),
      };
    },
  };
};

export const generatedSpace: Generator = ({ random, visit, href, page, words, text }) => {
  const fanOut = random.between(1, 8);
  const form = random.pick(['names', 'deeper', 'numbers', 'hashes'] as const);
  const steady = random.chance(0.7);
  return {
    entry: href(['start']),
    real: 0,
    answer({ parts }) {
      const about = steady ? parts.join('/') : visit.hex(12);
      const chooser = randomFrom(about);
      const next = {
        names: () => [`${chooser.word()}-${chooser.word()}`],
        deeper: () => [...parts, chooser.word()],
        numbers: () => [chooser.between(1, 1e7)],
        hashes: () => [chooser.hex(2), chooser.hex(16)],
      }[form];
      return {
        body: page(
          words(about),
          paragraph(text(about, 5)) +
            list(range(fanOut).map((index) => link(href(next()), words(`${about} ${index}`, 2)))),
        ),
      };
    },
  };
};
