// A generated notice board with all the noise that real ones have. The same seed gives the same site.
import { prose, titleOf } from '../traps/apps/content.ts';
import { randomFrom, range } from '../traps/random.ts';

export interface Design {
  markup: 'table' | 'list' | 'blocks';
  /** `each-fetch`: every request counts. `cached-list`: lists lag a visit. `once-a-visit`: only a visit's first request. */
  views: 'each-fetch' | 'cached-list' | 'once-a-visit';
  /** What a list's links to its posts carry besides the post's number. */
  carries: 'nothing' | 'page' | 'session';
  posts: number;
}

/** `path` matches the address of the page that is to be reported, and `text` is in what it has added. */
export interface PlantedEdit {
  name: string;
  change: 'new' | 'changed' | 'gone';
  path: RegExp;
  text: string;
}

const PER_PAGE = 10;
const FACTS = {
  deadline: ['17:00:00', '18:00:00'],
  visits: ['10 visits', '8 visits'],
  account: ['1002345678', '1002345679'],
  form: ['/files/form-a', '/files/form-b'],
  image: ['/img/map-old.png', '/img/map-new.png'],
  day: ['Monday', 'Thursday'],
};
type Fact = keyof typeof FACTS;

export function noisySite(seed: string, { markup, views, carries, posts: count }: Design) {
  const random = randomFrom(seed);
  const newPost = (id: number) => ({
    id,
    views: random.between(5, 900),
    listed: 0,
    counted: false,
    edited: new Set<Fact>(),
  });
  let posts = range(count, 1).map(newPost).reverse();
  let [session, phone, lastId] = [random.hex(16), '555-0100', count];
  const titleFor = (id: number) => titleOf(`${seed} ${id}`, 3);

  function layout(content: string) {
    const clock = new Date().toISOString().slice(0, 19).replace('T', ' ');
    return `<!doctype html><title>Town hall</title><nav><a href="/">Home</a> <a href="/list?page=1">Notices</a></nav>
      <div id="content">${content}</div><p>${prose(random.hex(8), random.between(5, 11))}</p><hr><p>Thought of the day</p>
      <div class="banner"><img src="/banners/${random.between(1, 999)}.png"></div><form><input type="hidden" value="${random.hex(32)}"></form>
      <footer><p>Call ${phone}</p><p>Generated ${clock} in ${random.between(10, 900)} ms. ${random.between(1, 99)} online</p></footer>`;
  }

  function row(post: (typeof posts)[number], page: number) {
    const carried = { nothing: '', page: `&page=${page}`, session: `&sid=${session}` }[carries];
    const link = `<a href="/view?id=${post.id}${carried}">${titleFor(post.id)}</a>`;
    const shown = views === 'cached-list' ? (post.listed ||= post.views) : post.views;
    const date = `2024-03-${String(1 + (post.id % 28)).padStart(2, '0')}`;
    if (markup === 'table') return `<tr><td>${post.id}<td>${link}<td>Clerk<td>${date}<td>${shown}</tr>`;
    if (markup === 'list') return `<li>${link} <span class="day">${date}</span> <span class="n">${shown}</span></li>`;
    return `<div class="card"><h3>${link}</h3><div>${date}</div><div>Seen ${shown} times</div></div>`;
  }

  function list(page: number) {
    const rows = posts.slice((page - 1) * PER_PAGE, page * PER_PAGE).map((post) => row(post, page));
    const pager = range(Math.ceil(posts.length / PER_PAGE), 1).map((n) => `<a href="/list?page=${n}">${n}</a>`);
    const tag = { table: 'table', list: 'ul', blocks: 'div' }[markup];
    const html = `<h1>Notices</h1><p>Total ${posts.length} posts</p><${tag}>${rows.join('')}</${tag}><p>${pager.join(' ')}</p>`;
    return rows.length > 0 ? html : undefined;
  }

  function view(id: number, page: string) {
    const post = posts.find((one) => one.id === id);
    if (!post) return undefined;
    if (views !== 'once-a-visit' || !post.counted) post.views++;
    post.counted = true;
    const fact = (name: Fact) => FACTS[name][Number(post.edited.has(name))];
    return `<h1>${titleFor(id)}</h1><p>Posted by Clerk. 조회 ${post.views}</p><p>${prose(`${seed} ${id}`, 48)} The desk opens on ${fact('day')}.</p>
      <p>Apply by ${fact('deadline')}</p><p>${fact('visits')}</p><p>Pay into ${fact('account')}.</p>
      <p>Fill in <a href="http://forms.invalid${fact('form')}">the form</a> and bring it to the desk.</p><p><img src="${fact('image')}"></p>
      <p><a href="/list?page=${page}">Back</a></p>`;
  }

  const pathOf = (id: number) => new RegExp(`[?&]id=${id}(?:&|$)`);
  return {
    answer({ pathname, searchParams }: URL) {
      const page = searchParams.get('page') ?? '1';
      const content = {
        '/': () => `<h1>Town hall</h1><p>${prose(seed)}</p>`,
        '/list': () => list(Number(page)),
        '/view': () => view(Number(searchParams.get('id')), page),
      }[pathname]?.();
      return content && layout(content);
    },

    /** Other readers come, sessions end and caches lapse. */
    passNight() {
      session = random.hex(16);
      for (const post of posts)
        Object.assign(post, { views: post.views + random.between(0, 20), listed: 0, counted: false });
    },

    addPosts: (added: number): PlantedEdit[] =>
      range(added).map(() => {
        posts.unshift(newPost(++lastId));
        return { name: 'new post', change: 'new', path: pathOf(lastId), text: titleFor(lastId) };
      }),

    editPosts: (): PlantedEdit[] =>
      (Object.keys(FACTS) as Fact[]).map((name) => {
        const post = random.pick(posts.filter(({ id, edited }) => id <= count && edited.size === 0));
        post.edited.add(name);
        return { name, change: 'changed', path: pathOf(post.id), text: FACTS[name][1]! };
      }),

    removePost(): PlantedEdit[] {
      const { id } = random.pick(posts.filter((post) => post.id <= count && post.edited.size === 0));
      posts = posts.filter((post) => post.id !== id);
      return [{ name: 'removed post', change: 'gone', path: pathOf(id), text: '' }];
    },

    editFooter(): PlantedEdit[] {
      phone = '555-0199';
      return [{ name: 'footer', change: 'changed', path: /\/$/, text: phone }];
    },
  };
}
