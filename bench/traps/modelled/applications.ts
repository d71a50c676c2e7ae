import { link, list, paragraph } from '../kit.ts';
import { randomFrom, range } from '../random.ts';
import { lastNumber, withQuery, type Model } from './kit.ts';

const DAY = 86_400_000;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** Months, weeks and days that all link to each other. */
export const agenda: Model = ({ base, random, page, article, words, say, language }) => {
  const form = random.pick(['path', 'query', 'stamp', 'names'] as const);
  const views = random.pick([['month'], ['day'], ['month', 'day'], ['month', 'week', 'day']]);
  const extra = random.pick(['none', 'export', 'add', 'years', 'picture'] as const);
  const start = Date.UTC(2025, 2, 1);
  const reach = views[0] === 'day' ? 28 : 700;
  const events = range(random.between(2, 8)).map(() => start + DAY * random.between(-reach, reach));
  const iso = (time: number) => new Date(time).toISOString().slice(0, 10);
  const monthOf = (time: number, by = 0) =>
    Date.UTC(new Date(time).getUTCFullYear(), new Date(time).getUTCMonth() + by);
  const address = (view: string, time: number) => {
    const [year, month, day] = iso(time).split('-');
    return {
      path: `${base}/${view}/${view === 'month' ? `${year}/${month}` : iso(time)}`,
      query: `${base}/index.asp?view=${view}&year=${year}&month=${Number(month)}${view === 'month' ? '' : `&day=${Number(day)}`}`,
      stamp: `${base}/view.php?view=${view}&time=${time / 1000}`,
      names: `${base}/${view}/${year}/${MONTHS[Number(month) - 1]}${view === 'month' ? '' : `/${Number(day)}`}/`,
    }[form];
  };
  return {
    entry: address(views[0]!, start),
    real: events.length,
    answer(path, query) {
      if (path.startsWith('/event')) return lastNumber(path) < events.length ? article(lastNumber(path)) : undefined;
      if (path.startsWith('/export'))
        return { type: 'text/calendar', body: `BEGIN:VCALENDAR\nX-DAY:${query}\nEND:VCALENDAR` };
      if (path.startsWith('/add'))
        return { body: page(words('add'), paragraph(`${words('form', 12)} ${query.get('on')}`)) };
      const view = query.get('view') ?? path.split('/')[1]!;
      const dated = `${path}?${query}`.replace(/[a-z]+/g, (word) =>
        MONTHS.includes(word) ? String(MONTHS.indexOf(word) + 1) : word,
      );
      const [first = NaN, month = 1, day = 1] = (dated.match(/\d+/g) ?? []).map(Number);
      const time = form === 'stamp' ? Number(query.get('time')) * 1000 : Date.UTC(first, month - 1, day);
      if (!(Math.abs(time) < 2e14)) return undefined;
      const step = (by: number) => (view === 'month' ? monthOf(time, by) : time + by * DAY * (view === 'week' ? 7 : 1));
      const due = range(events.length).filter((id) => events[id]! >= time && events[id]! < step(1));
      const days =
        view === 'day' || !views.includes('day')
          ? []
          : range((step(1) - time) / DAY).map((index) => link(address('day', time + index * DAY), index + 1));
      const title = new Intl.DateTimeFormat(language, {
        timeZone: 'UTC',
        ...(view === 'month' ? { year: 'numeric', month: 'long' } : { dateStyle: 'full' }),
      }).format(time);
      const more = {
        none: '',
        export: link(`${base}/export.ics?from=${iso(time)}`, 'iCal'),
        add: link(`${base}/add?on=${iso(time)}`, '+'),
        years: link(address(view, monthOf(time, -12)), '«') + link(address(view, monthOf(time, 12)), '»'),
        picture: `<img src="${base}/moon.png?on=${iso(time)}">`,
      }[extra];
      const tabs = views.map((other) => link(address(other, other === 'month' ? monthOf(time) : time), other));
      const listed =
        due.length > 0
          ? list(due.map((id) => link(`${base}/event/${id}`, words(`title ${id}`))))
          : paragraph(`${title}: ${say.none}`);
      const steps = link(address(view, step(-1)), say.previous) + link(address(view, step(1)), say.next);
      return { body: page(title, [tabs.join(' '), days.join(' '), steps, more].map(paragraph).join('') + listed) };
    },
  };
};

const FILTERS = {
  color: ['red', 'blue', 'green', 'black', 'white'],
  size: ['s', 'm', 'l', 'xl'],
  brand: ['acme', 'globex', 'initech', 'umbra'],
  price: ['0-25', '25-50', '50-100'],
  sort: ['price_asc', 'price_desc', 'newest', 'name'],
  view: ['grid', 'list'],
};

/** A paged catalogue whose filters add up, and are put into words. */
export const shop: Model = ({ base, random, page, article, words, text, say }) => {
  const form = random.pick(['replace', 'append', 'commas', 'path', 'sorted'] as const);
  const products = random.pick([12, 40, 150]);
  const size = random.pick([12, 200]);
  const [describes, teases, tracks] = range(3).map(() => random.chance(0.5));
  type Choice = [string, string];
  const address = (chosen: Choice[], at = 1) => {
    const joined = Object.keys(FILTERS).map((name): Choice => [
      name,
      chosen
        .filter(([other]) => other === name)
        .map(([, value]) => value)
        .join(),
    ]);
    const pairs = { replace: chosen, append: chosen, path: [], commas: joined, sorted: joined }[form].filter(
      ([, value]) => value,
    );
    return withQuery(
      `${base}/${
        form === 'path'
          ? chosen
              .flat()
              .map((part) => `${part}/`)
              .join('')
          : ''
      }`,
      new URLSearchParams(pairs),
      { p: at > 1 ? at : undefined },
    );
  };
  return {
    entry: address([]),
    real: products,
    answer(path, query) {
      if (path.startsWith('/product'))
        return lastNumber(path) < products ? article(lastNumber(path), link(address([]), '←')) : undefined;
      const parts = path.split('/').filter(Boolean);
      const chosen = [
        ...range(parts.length >> 1).map((index) => parts.slice(2 * index, 2 * index + 2) as Choice),
        ...[...query].flatMap(([name, values]) =>
          name === 'p' ? [] : values.split(',').map((value): Choice => [name, value]),
        ),
      ];
      const at = Number(query.get('p') ?? 1);
      const matching = range(products).filter((id) =>
        chosen.every(([name, value]) => name === 'sort' || name === 'view' || randomFrom(`${id} ${value}`).chance(0.6)),
      );
      if (chosen.some(([, value]) => value === 'price_desc')) matching.reverse();
      const offers = Object.entries(FILTERS).flatMap(([name, values]) =>
        values.map((value) => {
          const kept = chosen.filter(
            ([other, old]) => other !== name || (old !== value && form !== 'replace' && form !== 'sorted'),
          );
          return link(address([...kept, [name, value]]), value);
        }),
      );
      const from = tracks && chosen.length > 0 ? `?from=${encodeURIComponent(chosen.flat().join('.'))}` : '';
      const rows = matching
        .slice((at - 1) * size, at * size)
        .map((id) => `${link(`${base}/product/${id}${from}`, words(`title ${id}`))} ${teases ? text(id, 1) : ''}`);
      const summary = describes
        ? `Showing ${matching.length} products with ${chosen.map(([name, value]) => `${name} ${value.replace('_', ' ')}`).join(' and ')} in our shop`
        : '';
      const next = at * size < matching.length ? link(address(chosen, at + 1), say.next) : '';
      return {
        body: page(
          `${words('shop', 1)} ${describes ? chosen.map(([, value]) => value).join(', ') : ''}`,
          list(offers) + paragraph(summary) + (rows.length > 0 ? list(rows) : paragraph(say.none)) + next,
        ),
      };
    },
  };
};

/** Articles at short addresses, and their histories behind a script. */
export const encyclopedia: Model = ({ base, random, page, words, text }) => {
  const titles = range(random.pick([3, 12, 40])).map(
    (id) => `${words(`name ${id}`, 2).replace(' ', '_')}_${random.word()}`,
  );
  const revisions = random.pick([5, 12, 40]);
  const [short, rewritten, allPairs] = range(3).map(() => random.chance(0.5));
  const script = (id: number, more: string) =>
    short ? `${base}/index.php?title=${titles[id]}&${more}` : `${base}/${titles[id]}?${more}`;
  const change = (id: number, revision: number) => text(`${id} change ${rewritten ? revision : revision % 2}`, 1);
  const body = (id: number, revision: number) => paragraph(text(id, 8)) + paragraph(change(id, revision));
  return {
    entry: `${base}/${titles[0]}`,
    real: titles.length,
    answer(path, query) {
      if (path.startsWith('/Special:Login')) return { body: page('Log in', paragraph(text('log in'))) };
      const id = titles.indexOf(query.get('title') ?? path.slice(1));
      if (id < 0) return undefined;
      const number = (revision: number) => 1000 + revision * titles.length + id;
      const revisionIn = (name: string) => Math.floor((Number(query.get(name)) - 1000) / titles.length);
      const tabs = [
        link(`${base}/${titles[id]}`, 'Read'),
        ...['action=edit', 'action=history', 'printable=yes'].map((more) => link(script(id, more), more)),
        link(`${base}/Special:Login?returnto=${titles[id]}`, 'Log in'),
      ];
      const show = (title: string, main: string) =>
        page(`${title}${titles[id]!.replaceAll('_', ' ')}`, list(tabs) + main);
      const old = (revision: number) =>
        link(script(id, `oldid=${number(revision)}`), `12:${10 + revision}, 3 May 2021`);
      const diff = (from: number, to: number) => link(script(id, `diff=${number(to)}&oldid=${number(from)}`), 'diff');
      const around = (revision: number) =>
        [revision - 1, revision + 1].filter((other) => other >= 0 && other < revisions);
      const at = query.has('oldid') ? revisionIn('oldid') : revisions - 1;
      if (at < 0 || at >= revisions) return undefined;
      if (query.get('action') === 'edit')
        return { body: show('Editing ', `<textarea>${text(id, 8)}</textarea>${paragraph(text('licence'))}`) };
      if (query.get('action') === 'history') {
        const rows = range(revisions).map(
          (revision) =>
            `${(allPairs ? range(revision) : around(revision)).map((other) => diff(other, revision)).join(' ')} ${old(revision)} (${words(`summary ${id} ${rewritten ? revision : 0}`, 4)})`,
        );
        return { body: show('Revision history of ', list(rows)) };
      }
      if (query.has('diff')) {
        const to = revisionIn('diff');
        return {
          body: show(
            'Difference between revisions of ',
            `<table><tr><td>${change(id, at)}</td><td>${change(id, to)}</td></tr></table>${old(at)}${old(to)}${around(
              to,
            )
              .map((other) => diff(at, other))
              .join(' ')}`,
          ),
        };
      }
      if (query.has('oldid'))
        return {
          body: show(
            '',
            paragraph('This is an old revision of this page.') +
              around(at).map(old).join(' ') +
              link(script(id, `action=edit&oldid=${number(at)}`), 'edit') +
              body(id, at),
          ),
        };
      const others = [id + 1, id * 2 + 2]
        .filter((other) => other < titles.length)
        .map((other) => link(`${base}/${titles[other]}`, titles[other]!));
      return { real: query.has('printable') ? undefined : id, body: show('', body(id, at) + others.join(' ')) };
    },
  };
};

/** Boards behind one script. A post keeps the list's page and sort in its address, and shows that list beneath it. */
export const bulletinBoard: Model = ({ base, random, page, words, text, say }) => {
  const boards = ['free', 'notice', 'qna'].slice(0, random.between(1, 3));
  const [total, size] = [random.pick([45, 150, 300]), 15];
  const [neighbours, secrets, terse, modes] = range(4).map(() => random.chance(0.5));
  const isSecret = (id: number) => secrets && id % 3 === 0;
  const hits = new Map<string, number>();
  return {
    entry: `${base}/`,
    real: boards.length * total,
    answer(path, query) {
      const script = `${base}/board.php`;
      if (path === '/')
        return { body: page(words('boards'), list(boards.map((board) => link(`${script}?bo_table=${board}`, board)))) };
      const board = query.get('bo_table') ?? '';
      if (!boards.includes(board)) return undefined;
      const at = Number(query.get('page') ?? 1);
      const order = range(total, 1).reverse();
      if (query.has('sst'))
        order.sort(
          (a, b) => ((a * 7919 * query.get('sst')!.length) % 1009) - ((b * 7919 * query.get('sst')!.length) % 1009),
        );
      if (query.get('sod') === 'asc') order.reverse();
      const post = (id: number) =>
        link(
          withQuery(script, query, { mode: modes ? 'view' : undefined, wr_id: id, page: at }),
          words(`${board} title ${id}`),
        );
      const listAt = (changes: Record<string, string | number>) =>
        withQuery(script, query, { mode: undefined, wr_id: undefined, ...changes });
      const rows = order
        .slice((at - 1) * size, at * size)
        .map((id) => `<tr><td>${id}</td><td>${post(id)}</td><td>${hits.get(`${board} ${id}`) ?? 0}</td></tr>`);
      const sorts = ['wr_hit', 'wr_datetime'].map((sst) =>
        link(listAt({ sst, sod: query.get('sod') === 'desc' ? 'asc' : 'desc', page: 1 }), sst),
      );
      const pager = range(total / size, 1)
        .filter((other) => Math.abs(other - at) <= 5)
        .map((other) => link(listAt({ page: other }), other));
      const table = `${paragraph(sorts.join(' '))}<table>${rows.join('')}</table>${paragraph(pager.join(' '))}`;
      if (!query.has('wr_id')) return { body: page(`${board} ${at} ${say.page}`, table) };
      const id = Number(query.get('wr_id'));
      if (!(id >= 1 && id <= total)) return undefined;
      const real = `${board} ${id}`;
      if (isSecret(id)) return { real, body: page(board, paragraph(say.locked)) };
      hits.set(real, (hits.get(real) ?? 0) + 1);
      const beside = neighbours ? [id - 1, id + 1].filter((other) => other >= 1 && other <= total).map(post) : [];
      return {
        real,
        body: page(
          words(`${board} title ${id}`),
          paragraph(`${say.views} ${hits.get(real)}`) +
            paragraph(terse ? words(real, 6) : text(real, 4)) +
            list(beside) +
            table,
        ),
      };
    },
  };
};

/** Lists by tag and by order, none of which knows its last page. */
export const newsroom: Model = ({ base, random, page, article, words, text, say }) => {
  const total = random.pick([15, 60, 200]);
  const tags = ['all', ...range(random.pick([0, 0, 3])).map(() => random.word())];
  const past = random.pick(['empty', 'last', 'first'] as const);
  const inPath = random.chance(0.5);
  const address = (tag: string, at: number) =>
    inPath ? `${base}/${tag}/page-${at}.html` : `${base}/list?tag=${tag}&offset=${(at - 1) * 5}&limit=5`;
  return {
    entry: address('all', 1),
    real: total,
    answer(path, query) {
      if (path.startsWith('/story')) return lastNumber(path) < total ? article(lastNumber(path)) : undefined;
      const tag = query.get('tag') ?? path.split('/')[1]!;
      const at = inPath ? lastNumber(path) : Math.floor(Number(query.get('offset')) / 5) + 1;
      const stories = range(total).filter((id) => id % (tags.indexOf(tag) + 1) === 0);
      const last = Math.ceil(stories.length / 5);
      const shown = at <= last ? at : { empty: at, last, first: 1 }[past];
      const rows = stories
        .slice((shown - 1) * 5, shown * 5)
        .map((id) => link(`${base}/story-${id}`, words(`title ${id}`)) + paragraph(text(id, 1)));
      const pager = (at > 1 ? link(address(tag, at - 1), say.previous) : '') + link(address(tag, at + 1), say.next);
      return {
        body: page(
          `${tag}, ${say.page} ${at}`,
          (rows.length > 0 ? list(rows) : paragraph(say.none)) +
            pager +
            list(tags.map((other) => link(address(other, 1), other))),
        ),
      };
    },
  };
};
