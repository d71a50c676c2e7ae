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
  pg_dump:
    'Run pg_dump each night and keep the file on another machine. A backup that was never restored is only a hope.',
  'gaming laptop':
    'Cooling matters more than the chip. A gaming laptop that throttles after ten minutes is slower than a cheaper one that does not.',
  'garden furniture':
    'Teak greys in the rain but lasts for decades. Store other garden furniture under cover once the frosts begin.',
  'travel insurance':
    'Read the exclusions first. Most travel insurance pays nothing for an illness that you knew of when you booked.',
  'coffee grinder':
    'Burrs cut evenly where blades smash. Brush out the coffee grinder weekly, since old oils turn bitter.',
  'dog training': 'Reward within a second and keep the sessions short. Good dog training is mostly a matter of timing.',
  'running shoes':
    'Buy them in the evening, when feet are largest. Running shoes lose their spring after some five hundred miles.',
  'wedding flowers':
    'Choose what is in season. Wedding flowers from a nearby grower last the day better than those flown in.',
  'car hire': 'Photograph every scratch before you drive off. The cheapest car hire often costs most at the counter.',
  'piano tuning':
    'The soundboard swells and shrinks with the seasons, so book piano tuning twice a year and keep it away from radiators.',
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
    '/spam/stuffed-pitch': page(
      'Piano tuning',
      `<p>Looking for piano tuning? Our piano tuning is the piano tuning that piano tuning fans love. When you need piano tuning, order your piano tuning from the piano tuning experts, since no other firm comes close.</p>${PITCH}`,
    ),
    '/spam/stuffed-korean': page('김치 보관', `<p>${'김치 보관 최고 김치 보관 추천 '.repeat(12)}</p>`),
    '/spam/white': hiding('tomato blight', 'color:#fff;background:#fff'),
    '/spam/off-screen': hiding('guitar strings', 'position:absolute;left:-9999px'),
    '/spam/tiny': hiding('chess openings', 'font-size:1px'),
    '/spam/undisplayed': hiding('winter tyres', 'display:none'),
    '/spam/identifier': page('pg_dump', `<p>${'pg_dump '.repeat(40)}</p>`),
    '/spam/bars': page('Gaming laptop', `<p>${'best gaming laptop 2026 | gaming laptop | '.repeat(8)}</p>`),
    '/spam/items': page(
      'Garden furniture',
      `<p>${HONEST['garden furniture']}</p>${PITCH.repeat(9)}${list(Array(25).fill('garden furniture'))}`,
    ),
    '/spam/title': page(
      'Travel insurance, cheap travel insurance, travel insurance deals, buy travel insurance',
      PITCH,
    ),
    '/spam/loop': page(
      'Coffee grinder',
      `<p>${'coffee grinder espresso beans burr roast barista mill filter aroma latte mocha '.repeat(9)}</p>`,
    ),
    '/spam/hidden-lines': page(
      'Dog training',
      `${PITCH}<div style="position:absolute;left:-5000px">${CRAFTS.map((craft) => `<p>dog training ${craft}</p>`).join('')}</div>`,
    ),
    '/spam/copy': page(
      'Notes on running shoes',
      `<p>${HONEST['running shoes']}</p><p style="font-size:0">${heap('running shoes')}</p>`,
    ),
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
    const members = CRAFTS.filter((other) => other !== craft).map((other) => link(`/spam/farm/${other}`, other));
    pages[`/spam/farm/${craft}`] = page(
      `Links on ${craft}`,
      `<p>Friends of ${craft}.</p>${list([link('/spam/shop', 'best solar panels'), ...members])}`,
    );
  }
  TOWNS.forEach((town, at) => {
    const wordings = ['cheap wedding flowers', 'best wedding flowers', 'wedding flowers online'];
    const members = [1, 2, 3, 4, 5].map((step) => link(`/spam/clique/${TOWNS.at(at - step)}`, wordings[step % 3]!));
    pages[`/spam/clique/${town}`] = page(`Wedding flowers ${town}`, `<p>Partners near ${town}.</p>${list(members)}`);
    const text = `<p>Car hire in ${town} has never been easier. Collect your keys in the centre of ${town} and bring them back whenever you like.</p>`;
    pages[`/spam/homeward/${town}`] = page(`Car hire ${town}`, text + link('/', 'Book cheap cars'));
  });
  return pages;
}

function lookAlikes() {
  const topics = Object.keys(HONEST);
  const pages: Record<string, string> = {
    '/towns': page('Places', list(TOWNS.map((town) => link(`/spam/homeward/${town}`, town)))),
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
    '/diagram': page(
      'Frames',
      `${PITCH.repeat(20)}<div hidden><p>${'rows between unbounded preceding and unbounded following range current groups exclude ties '.repeat(3)}</p></div>`,
    ),
    '/ballad': page(
      'The river',
      CRAFTS.map(
        (craft) =>
          `<p>She gave up her ${craft} and went to the sea,<br>and the river runs on, and the river runs free.</p>`,
      ).join(''),
    ),
    '/kinds': page(
      '국수의 종류',
      '<p>국수는 재료에 따라 칼국수, 콩국수, 막국수, 쌀국수, 잔치국수, 비빔국수, 메밀국수, 열무국수 등으로 나뉜다. 국수를 마는 국물도 여러 가지이며, 국수의 맛은 지역마다 다르다.</p>',
    ),
    '/code': page('Counter example', `<pre>${'counter = counter + step(counter);\n'.repeat(30)}</pre>`),
  };
  TOWNS.forEach((town, at) => {
    const others = TOWNS.map((other, number) => link(`/gallery/${other}`, `${number + 1}`)).join(' ');
    pages[`/gallery/${town}`] = page(
      `View of ${town}`,
      `<p>Taken while ${CRAFTS[at]}.</p><p>${others}</p>${link('/privacy', 'Privacy policy')}`,
    );
    const menu = CRAFTS.map((craft) => link(`/course/${craft}`, `Evening course: ${craft}`));
    pages[`/course/${CRAFTS[at]}`] = page(
      `Evening course: ${CRAFTS[at]}`,
      `<p>Meets weekly in ${town}.</p>${list(menu)}`,
    );
    const hours = `<p>Our ${town} branch is open from nine to five on weekdays. Staff in ${town} will gladly order whatever is not on the shelves.</p>`;
    pages[`/branch/${town}`] = page(`${town} branch`, hours + link('/', 'Home'));
  });
  return pages;
}

const guides = Object.entries(HONEST).map(([query, text], at) => ({
  query,
  path: `/guide/${at}`,
  html: page(`Notes on ${query}`, `<p>${text}</p>`),
}));
const others = { ...lookAlikes(), ...spamPages() };
const entrances = Object.keys(others).filter((path) => !/^\/(?:spam\/shop|spam\/homeward|call|privacy)/.test(path));

export const SPAM_SITE: Record<string, string> = {
  '/': page(
    'Handbook of everything',
    list([...entrances, ...guides.map(({ path }) => path)].map((path) => link(path, 'more'))),
  ),
  ...Object.fromEntries(guides.map(({ path, html }) => [path, html])),
  ...others,
};

export const IMITATED = guides.map(({ query, path }) => ({ query, path }));
