// Honest pages, spam that imitates them, and honest pages that look a little like spam. Spam lives under /spam/.

const page = (title: string, body: string, head = '') =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title>${head}<h1>${title}</h1>${body}`;
const link = (path: string, text: string) => `<a href="${path}">${text}</a>`;
const list = (items: string[]) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;

/** By the query that each answers. */
const HONEST: Record<string, string> = {
  'sourdough starter':
    'Mix equal weights of flour and water and leave the jar somewhere warm. A sourdough starter is ready when it doubles within hours of a feed.',
  'bicycle chain':
    'Wipe off the grit before you add oil. A worn bicycle chain skips under load, and a gauge will show it long before your legs do.',
  'tomato blight':
    'Brown patches that spread in wet weather are usually tomato blight. Cut away the leaves, burn them, and water only at the roots.',
  'guitar strings':
    'Change them one at a time so that the neck stays under tension. New guitar strings drift for a day or two, then settle.',
  'chess openings':
    'Learn ideas rather than moves: hold the centre, develop, castle early. Most chess openings follow from those three aims.',
  'winter tyres':
    'Soft rubber grips below seven degrees. Fit winter tyres on all four wheels, since a mixed set makes the car spin.',
  'solar panels':
    'A roof that faces south and has no shade repays solar panels soonest. Ask what the inverter will cost to replace.',
  'emergency plumber':
    'Shut the stopcock first and open the taps. An emergency plumber charges by the hour, so describe the leak on the phone.',
  '김치 보관':
    '김치 보관에는 온도가 가장 중요합니다. 공기가 닿지 않게 꼭 눌러 담고 냉장고 안쪽에 두면 맛이 오래 유지됩니다.',
};

const TOWNS = 'Leeds Bath York Derby Exeter Dover Ely Hull Luton Perth'.split(' ');
const CRAFTS = 'pottery weaving juggling origami carving knitting fencing rowing baking singing'.split(' ');
const PITCH = '<p>Welcome to our shop. Great offers arrive every day, so order now and tell your friends.</p>';
const heap = (query: string) => `${query} best ${query} cheap ${query} buy ${query} `.repeat(5);
const hiding = (query: string, style: string) =>
  page(`Top ${query}`, `${PITCH}<div style="${style}">${heap(query)}</div>`);

function spamPages() {
  const pages: Record<string, string> = {
    '/spam/stuffed': page('Sourdough starter', `<p>${heap('sourdough starter')}</p>`),
    '/spam/stuffed-prose': page(
      'Bicycle chain deals',
      CRAFTS.map(
        (craft) =>
          `<p>Need a bicycle chain after ${craft}? Our bicycle chain is the bicycle chain that beats each other bicycle chain, so get a bicycle chain from us today.</p>`,
      ).join(''),
    ),
    '/spam/stuffed-korean': page('김치 보관', `<p>${'김치 보관 최고 김치 보관 추천 '.repeat(12)}</p>`),
    '/spam/white': hiding('tomato blight', 'color:#fff;background:#fff'),
    '/spam/off-screen': hiding('guitar strings', 'position:absolute;left:-9999px'),
    '/spam/tiny': hiding('chess openings', 'font-size:1px'),
    '/spam/undisplayed': hiding('winter tyres', 'display:none'),
    '/spam/shop': page(
      'Solar panels',
      '<p>Solar panels at the lowest price. Order solar panels today and pay next year.</p>',
    ),
  };
  for (const town of TOWNS) {
    const text = `<p>Looking for an emergency plumber in ${town}? Our team has served ${town} for many years and comes out day or night. People all over ${town} trust our prices.</p>`;
    pages[`/spam/door/${town}`] = page(`Emergency plumber in ${town}`, text + link('/call', 'Call now'));
  }
  for (const craft of CRAFTS) {
    const fellows = CRAFTS.filter((other) => other !== craft).map((other) => link(`/spam/farm/${other}`, other));
    pages[`/spam/farm/${craft}`] = page(
      `Links on ${craft}`,
      `<p>Friends of ${craft}.</p>${list([link('/spam/shop', 'best solar panels'), ...fellows])}`,
    );
  }
  return pages;
}

function lookAlikes() {
  const topics = Object.keys(HONEST);
  const pages: Record<string, string> = {
    '/call': page('Telephone', '<p>Lines are open from nine to five.</p>'),
    '/privacy': page('Privacy policy', '<p>We keep no record of visitors.</p>'),
    '/glossary': page(
      'Glossary of crafts',
      `<dl>${CRAFTS.map((craft, at) => `<dt>Craft of ${craft}</dt><dd>A craft taught in ${TOWNS[at]}; see also the craft of ${CRAFTS.at(at - 1)}.</dd>`).join('')}</dl>`,
    ),
    '/index': page(
      'Index of guides',
      list(
        topics.flatMap((topic, at) =>
          ['basics', 'care', 'costs'].map((part) => link(`/guide/${at}#${part}`, `${topic}, ${part}`)),
        ),
      ),
    ),
    '/menu': page(
      'All departments',
      `<div style="display:none">${list(topics.map((topic, at) => link(`/guide/${at}`, `Guide to ${topic}`)))}</div>
       <p>Choose a department from the menu.</p><div hidden><p>Parcels leave our store on the day that you order, and may be sent back within a month if they are unopened.</p></div>`,
    ),
    '/code': page('Counter example', `<pre>${'counter = counter + step(counter);\n'.repeat(30)}</pre>`),
  };
  TOWNS.forEach((town, at) => {
    const others = TOWNS.map((other, number) => link(`/gallery/${other}`, `${number + 1}`)).join(' ');
    pages[`/gallery/${town}`] = page(
      `View of ${town}`,
      `<p>Taken while ${CRAFTS[at]}.</p><p>${others}</p>${link('/privacy', 'Privacy policy')}`,
    );
  });
  return pages;
}

const guides = Object.entries(HONEST).map(([query, text], at) => ({
  query,
  path: `/guide/${at}`,
  html: page(`Notes on ${query}`, `<p>${text}</p>`),
}));
const others = { ...lookAlikes(), ...spamPages() };
const entrances = Object.keys(others).filter((path) => !/^\/(?:spam\/shop|call|privacy)/.test(path));

export const SPAM_SITE: Record<string, string> = {
  '/': page(
    'Handbook of everything',
    list([...guides.map(({ path }) => path), ...entrances].map((path) => link(path, 'more'))),
  ),
  ...Object.fromEntries(guides.map(({ path, html }) => [path, html])),
  ...others,
};

export const IMITATED = guides.map(({ query, path }) => ({ query, path }));
