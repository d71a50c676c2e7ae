// Real pages that have no words of their own.
import { link, list, numberIn, paragraph, table, type Generator, type Kit } from './kit.ts';
import { randomFrom, range } from './random.ts';

const DAY = 86_400_000;
const FIRST_DAY = Date.UTC(2019, 2, 1);

const dateAt = (day: number) => new Date(FIRST_DAY + day * DAY).toISOString().slice(0, 10);
const figuresOf = ({ name }: Kit, about: string | number) => randomFrom(`${name} figures ${about}`);

/** A page for each day. Past the last, the site has no page, an empty one, or figures that nothing links to. */
export const measurements: Generator = (kit) => {
  const { random, href, page, words } = kit;
  const days = random.between(200, 400);
  const beyond = random.pick(['missing', 'empty', 'careless'] as const);
  const isTable = random.chance(0.5);
  const address = random.pick([(day: number) => href([dateAt(day)]), (day: number) => href(dateAt(day).split('-'))]);
  return {
    entry: address(0),
    real: days,
    answer({ parts }) {
      const day = (Date.parse(parts.join('-')) - FIRST_DAY) / DAY;
      const isReal = day >= 0 && day < days;
      if (Number.isNaN(day) || (!isReal && beyond === 'missing')) return undefined;
      const { between } = figuresOf(kit, day);
      const figures = isTable
        ? table(range(8).map((hour) => [`${hour * 3}:00`, between(-50, 300) / 10, between(20, 99)]))
        : paragraph(`${words('high', 2)} ${between(50, 300) / 10} °C, ${words('rain', 1)} ${between(0, 90)} mm`);
      const steps = [day - 1, day + 1].filter((other) => beyond === 'empty' || (other >= 0 && other < days));
      const main = isReal || beyond === 'careless' ? figures : paragraph(words('no data', 3));
      return {
        real: isReal ? day : undefined,
        body: page(
          `${words('station', 1)} ${dateAt(day)}`,
          main + steps.map((other) => link(address(other), other > day ? '›' : '‹')).join(''),
        ),
      };
    },
  };
};

/** One text for all the sizes of a product, which differ in their weight and price. */
export const productSizes: Generator = (kit) => {
  const { random, href, page, words, text } = kit;
  const [products, sizes] = [random.between(8, 25), range(random.between(8, 20)).map((at) => 10 + 2 * at)];
  const [inPath, isTitled, hasOwnText] = [random.chance(0.4), random.chance(0.5), random.chance(0.5)];
  const address = (id: number, size: number) => (inPath ? href([id, size]) : href([id], { size }));
  return {
    entry: href(),
    real: products * sizes.length,
    answer({ parts, query }) {
      if (parts.length === 0)
        return { body: page(words('shop', 1), list(range(products).map((id) => link(address(id, 10), words(id, 2))))) };
      const [id, size] = [numberIn(parts[0], 0, products - 1), Number(parts[1] ?? query.get('size'))];
      if (id === undefined || !sizes.includes(size)) return undefined;
      const { between } = figuresOf(kit, `${id} ${size}`);
      const facts = table([
        [words('weight', 1), `${between(5, 900)} g`],
        [words('price', 1), `$${between(100, 9999) / 100}`],
      ]);
      const others = list(sizes.map((other) => link(address(id, other), `${other} mm`)));
      const title = words(id, 2) + (isTitled ? ` ${size} mm` : '');
      return { real: `${id} ${size}`, body: page(title, paragraph(text(hasOwnText ? id : 'all', 3)) + facts + others) };
    },
  };
};

/** The same teams in every round of every season. */
export const results: Generator = (kit) => {
  const { random, href, page, words, article } = kit;
  const [seasons, rounds, teams] = [range(random.between(8, 15), 2005), range(random.between(18, 30), 1), range(10)];
  const linksTeams = random.chance(0.5);
  const address = random.pick([
    (season: number, round: number) => href([], { season, round }),
    (season: number, round: number) => href([season, round]),
  ]);
  return {
    entry: address(2005, 1),
    real: seasons.length * rounds.length + (linksTeams ? teams.length : 0),
    answer({ parts, query }) {
      if (parts[0] === 'team') return numberIn(parts[1], 0, 9) === undefined ? undefined : article(`team ${parts[1]}`);
      const [season = 0, round = 0] = [...parts, ...query.values()].map(Number);
      if (!seasons.includes(season) || !rounds.includes(round)) return undefined;
      const { between } = figuresOf(kit, `${season} ${round}`);
      const nameOf = (team: number) => (linksTeams ? link(href(['team', team]), words(team, 1)) : words(team, 1));
      const scores = table(teams.map((team) => [nameOf(team), between(0, 30), between(0, 30), between(0, 90)]));
      const menu = [
        ...seasons.map((other) => link(address(other, 1), other)),
        ...rounds.map((other) => link(address(season, other), other)),
      ];
      return {
        real: `${season} ${round}`,
        body: page(`${words('league', 1)} ${season}/${round}`, scores + list(menu)),
      };
    },
  };
};

/** Nothing but times of day, under one heading. */
export const timetables: Generator = (kit) => {
  const { random, href, page, words } = kit;
  const [lines, stops] = [range(random.between(10, 16), 1), range(random.between(12, 20), 1)];
  return {
    entry: href([], { line: 1, stop: 1 }),
    real: lines.length * stops.length,
    answer({ query }) {
      const [line = 0, stop = 0] = [...query.values()].map(Number);
      if (!lines.includes(line) || !stops.includes(stop)) return undefined;
      const { between } = figuresOf(kit, `${line} ${stop}`);
      const times = table(range(12, 6).map((hour) => [`${hour}:${between(10, 59)}`]));
      const menu = [
        ...lines.map((other) => link(href([], { line: other, stop: 1 }), other)),
        ...stops.map((other) => link(href([], { line, stop: other }), other)),
      ];
      return { real: `${line} ${stop}`, body: page(words('departures', 2), times + list(menu)) };
    },
  };
};

/** A finite tree under hashed addresses, whose text is as repetitive as a tarpit's. */
export const plainTree: Generator = ({ random, href, page, name }) => {
  const [count, fanOut] = [random.between(400, 700), random.between(2, 5)];
  const [names, vocabulary] = [range(count).map(() => random.hex(16)), range(20).map(() => random.word())];
  return {
    entry: href([names[0]!]),
    real: count,
    answer({ parts: [part = ''] }) {
      const id = names.indexOf(part);
      const { pick } = randomFrom(`${name} ${id}`);
      const say = (words: number) =>
        range(words)
          .map(() => pick(vocabulary))
          .join(' ');
      const children = names.slice(id * fanOut + 1, (id + 1) * fanOut + 1).map((child) => link(href([child]), say(3)));
      return id < 0 ? undefined : { real: id, body: page(say(3), paragraph(say(80)) + list(children)) };
    },
  };
};
