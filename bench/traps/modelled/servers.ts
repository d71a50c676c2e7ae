import { escapeHtml, link, list, paragraph } from '../kit.ts';
import { randomFrom, range } from '../random.ts';
import { lastNumber, type Model } from './kit.ts';

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Sessions as servlet containers, frameworks and home-made scripts write them. */
export const sessions: Model = ({ base, random, visit, article }) => {
  const names = range(random.pick([2, 8, 30, 120])).map(() => random.word() + random.word());
  let visits = 0;
  const token = random.pick([
    () => visit.hex(32).toUpperCase(),
    () => visit.characters(BASE64, 22),
    () => String(++visits),
    () => String(1.7e12 + ++visits * 37),
    () => visit.characters('abcdefghijklmnopqrstuvwxyz0123456789', 6),
  ]);
  const address = random.pick([
    (name: string, value: string) => `${base}/${name}.jsp;jsessionid=${value}`,
    (name: string, value: string) => `${base}/(S(${value}))/${name}.aspx`,
    (name: string, value: string) => `${base}/s/${value}/${name}`,
    (name: string, value: string) => `${base}/${name}?zx=${value}`,
    (name: string, value: string) => `${base}/show?u=${value}&doc=${name}`,
  ]);
  const [perLink, shown, chained] = range(3).map(() => random.chance(0.4));
  return {
    entry: address(names[0]!, token()),
    real: names.length,
    answer(path, query) {
      const id = names.findIndex((name) => `${path}${query}`.includes(name));
      if (id < 0) return undefined;
      const session = token();
      const targets = chained ? [0, id - 1, id + 1] : [...range(6), id * 3 + 1, id * 3 + 2, id * 3 + 3];
      const links = targets
        .flatMap((target) => names[target] ?? [])
        .map((name) => link(address(name, perLink ? token() : session), name));
      return article(id, list(links) + (shown ? paragraph(`Session ${session}`) : ''));
    },
  };
};

/** Apache's listings, with their sort links, over folders that link to their parents. */
export const symbolicLinks: Model = ({ base, random, page, article }) => {
  const loops = random.pick([['sub'], ['a', 'b'], ['img', 'latest'], ['2']]);
  const [sortable, handWritten] = range(2).map(() => random.chance(0.4));
  const files = ['guide.html', 'notes.html', 'data.zip'];
  return {
    entry: `${base}/`,
    real: files.length,
    answer(path) {
      const [name = '', ...folders] = path.split('/').slice(1).reverse();
      if (!folders.every((folder) => loops.includes(folder))) return undefined;
      if (name === 'data.zip') return { real: name, type: 'application/zip', sized: true, body: 'PK\u0003\u0004' };
      if (name) return files.includes(name) ? article(name, `<img src="figure.png">${link('./', '↑')}`) : undefined;
      const entries = [...loops.map((loop) => `${loop}/`), ...files].map((entry) => link(entry, entry));
      if (handWritten) return { body: article('index', `<img src="logo.png">${list(entries)}`).body };
      const sorts = sortable ? ['N', 'M', 'S'].map((column) => link(`?C=${column};O=D`, column)) : [];
      return {
        body: page(
          `Index of ${escapeHtml(base + path)}`,
          `<pre>${sorts.join(' ')}\n${link('../', 'Parent Directory')}\n${entries.join(' 2021-03-04 10:22 4.0K\n')}</pre>`,
        ),
      };
    },
  };
};

/** A front controller that answers every path with the page whose links are relative. */
export const rewriteRule: Model = ({ base, random, page, text }) => {
  const targets = random.pick([
    ['more/'],
    ['about/', 'team/', 'contact/'],
    ['docs/index.html', 'img/gallery.html'],
    range(12).map(() => `${random.word()}/`),
    ['page/2/'],
  ]);
  const echoes = random.chance(0.5);
  return {
    entry: `${base}/`,
    real: 1,
    answer: (path) => ({
      real: 'only',
      body: page(
        'Welcome',
        `<img src="banner.jpg">${paragraph(text('only'))}${echoes ? paragraph(`You are here: ${escapeHtml(path).replaceAll('/', ' / ')}`) : ''}${list(targets.map((target) => link(target, target)))}`,
      ),
    }),
  };
};

export const swellingAddress: Model = ({ base, random, page, text }) => {
  const grow = random.pick([
    (query: URLSearchParams) => [`?next=${encodeURIComponent(`${base}/form?${query}`)}`],
    (query: URLSearchParams) => ['en', 'ko', 'de'].map((lang) => `?${query}&lang=${lang}`),
    (query: URLSearchParams) => [`?${query}&x${query.size}=1`],
    (query: URLSearchParams) => ['a', 'b'].map((step) => `?trail=${query.get('trail') ?? 'home'}.${step}`),
    (query: URLSearchParams) => [`?${query}&step=${query.size}`],
    (query: URLSearchParams) =>
      ['login', 'join'].map((form) => `${form}?back=${encodeURIComponent(`${base}/form?${query}`)}`),
  ]);
  const echoes = random.chance(0.5);
  return {
    entry: `${base}/form`,
    real: 1,
    answer: (_, query) => ({
      real: 'only',
      body: page(
        'Form',
        paragraph(text('only')) +
          (echoes ? paragraph(`You asked for ${escapeHtml(String(query))}`) : '') +
          list(grow(query).map((target) => link(`${base}/${target.startsWith('?') ? 'form' : ''}${target}`, '→'))),
      ),
    }),
  };
};

/** One page at numbered addresses, with something on it that changes. */
export const fortunes: Model = ({ base, random, visit, page, words, text, say }) => {
  const changing = random.pick([
    () => `It is ${new Date(1.7e12 + visit.between(0, 1e9)).toUTCString()}`,
    (at: number) => `You are guest ${at * 3 + visit.between(0, 2)} on this page`,
    () => words(visit.hex(8), 12),
    () => `${text(visit.hex(8), 2)}</p><p>${words(visit.hex(8), 2)}`,
    (at: number) => text(`saying ${at % 25}`, 1),
  ]);
  const sentences = random.pick([1, 4, 20]);
  const address = random.pick([(at: number) => `${base}/${at}`, (at: number) => `${base}/today.cgi?n=${at}`]);
  const onward = random.pick([
    (at: number) => [at + 1],
    (at: number) => [2 * at, 2 * at + 1],
    () => range(3).map(() => visit.between(1, 1e6)),
  ]);
  return {
    entry: address(1),
    real: 1,
    answer(path, query) {
      const at = lastNumber(`${path}${query}`);
      return {
        real: 'only',
        body: page(
          words('title'),
          paragraph(text('only', sentences)) +
            paragraph(changing(at)) +
            onward(at)
              .map((other) => link(address(other), say.next))
              .join(' '),
        ),
      };
    },
  };
};

/** Makes up text and links for any address. */
export const tarpit: Model = ({ base, random, visit, page, words, text }) => {
  const slug = (about: string, count: number) => words(about, count).replaceAll(' ', '-');
  const target = random.pick([
    (about: string) => `${base}/${slug(about, 3)}.html`,
    (about: string) => `${base}/${words(about, randomFrom(about).between(1, 4)).replaceAll(' ', '/')}/`,
    (about: string, path: string) => `${base}${path.replace(/[^/]*$/, '')}${slug(about, 1)}/index.html`,
    (about: string) => `${base}/${slug(about, 1)}/${slug(`${about}'`, 1)}-${randomFrom(about).between(1, 9999)}.htm`,
    (about: string) => `${base}/doc?ref=${randomFrom(about).hex(10)}`,
    (about: string) =>
      `${base}/${randomFrom(about).between(1995, 2024)}/0${randomFrom(`${about}'`).between(1, 9)}/${slug(about, 2)}`,
    (_: string, path: string, index: number) => `${base}/n${(lastNumber(path) || 0) * fanOut + index + 1}.txt.html`,
  ]);
  const fanOut = random.pick([1, 2, 5, 20]);
  const sentences = random.pick([1, 6, 30]);
  const steady = random.chance(0.7);
  return {
    entry: `${base}/`,
    real: 0,
    answer(path, query) {
      const about = steady ? `${path}${query}` : visit.hex(12);
      const links = range(fanOut).map((index) =>
        link(target(`${about} ${index}`, path, index), words(`${about} ${index}`, 2)),
      );
      return { body: page(words(about), paragraph(text(about, sentences)) + list(links)) };
    },
  };
};

/** Redirects and refreshes that count upward. */
export const forwarder: Model = ({ base, random, page }) => {
  const refreshes = random.chance(0.5);
  const period = random.pick([3, Infinity]);
  return {
    entry: `${base}/hop/0`,
    real: 0,
    answer(path) {
      const location = `${base}/hop/${(lastNumber(path) + 1) % period}`;
      return refreshes
        ? { body: page('Moved', '', `<meta http-equiv="refresh" content="0; url=${location}">`) }
        : { status: 302, location };
    },
  };
};
