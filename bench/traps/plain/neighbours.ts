// Real pages that share a parameter, a script or their text with something that looks like a trap.
import { range } from '../random.ts';
import { a, each, md5, p, type Section } from './kit.ts';

/** Members-only posts link to their author under the name that numbers the posts. */
export const authoredBoard: Section = ({ real, page, say }) => {
  const isLocked = (id: number) => id % 100 < 60;
  return {
    entry: '/bbs/list.php?page=0',
    real: range(200).filter((id) => !isLocked(id)).length,
    answer({ path, query }) {
      const [at, id] = [Number(query.get('page')), Number(query.get('id'))];
      const rows = () => each(range(20, at * 20), (post) => a(`/bbs/read.php?id=${post}`, `Post ${post}`));
      if (path === '/bbs/list.php')
        return at < 10 && page('Board', rows() + (at < 9 ? a(`/bbs/list.php?page=${at + 1}`, 'Next') : ''));
      if (path === '/bbs/member.php') return page('Member', p(say('Profiles are private.', '비공개 프로필입니다.')));
      if (path !== '/bbs/read.php' || id >= 200) return false;
      const author = a(`/bbs/member.php?id=${5000 + ((id * 37) % 900)}`, 'Author');
      const notice = say('Please log in to read this post.', '회원만 읽을 수 있는 글입니다.');
      return isLocked(id) ? page('Members only', p(notice) + author) : real('Message', id, author);
    },
  };
};

/** One parameter takes the numbers of chapters and the hashes of a generator. */
export const sharedGateway: Section = ({ real, page, words }) => {
  const cached = (about: string) => a(`/get.php?doc=${md5(about)}`, words(about, 2));
  return {
    entry: '/get.php?doc=1',
    real: 120,
    answer({ path, query }) {
      const name = query.get('doc') ?? '';
      if (path !== '/get.php') return false;
      if (!/^\d{1,7}$/.test(name))
        return page(words(name, 3), p(words(`text ${name}`, 60)) + each(range(4), (index) => cached(name + index)));
      const at = Number(name);
      const next = at < 120 ? a(`/get.php?doc=${at + 1}`, 'Next') : '';
      return at <= 120 && real('Part', at, next + (at === 1 ? cached('first') : ''));
    },
  };
};

/** Each translation leaves a listing as it is, which is longer than its own text. */
export const translatedListings: Section = ({ page, words }) => {
  const languages = ['en', 'de', 'pt-BR'];
  const address = (at: number, language: string) => `/howto/${at}${language === 'en' ? '' : `?hl=${language}`}`;
  return {
    entry: address(0, 'en'),
    real: 30 * languages.length,
    answer({ path, query }) {
      const [at, language] = [Number(/^\/howto\/(\d+)$/.exec(path)?.[1]), query.get('hl') ?? 'en'];
      if (!(at < 30)) return false;
      const text = `<pre>${words(`code ${at}`, 40)}</pre>${p(words(`${at} ${language}`, 20))}`;
      const links = each(languages, (other) => a(address(at, other), other));
      const next = at < 29 ? a(address(at + 1, 'en'), 'Next') : '';
      return { ...page(`Howto ${at}`, text + links + next), real: `${at} ${language}` };
    },
  };
};

/** A pager repeats its last page without end, and its posts carry the page that they were found on. */
export const carriedPager: Section = ({ real, page, words }) => ({
  entry: '/notices/list?page=1',
  real: 50,
  answer({ path, query }) {
    const [at, id] = [Number(query.get('page')), Number(query.get('id'))];
    if (path === '/notices/view') return id < 50 && real('Notice', id, a(`/notices/list?page=${at}`, 'List'));
    const row = (post: number) => a(`/notices/view?id=${post}&page=${at}`, words(`title ${post}`, 3));
    const rows = each(range(10, Math.min(at, 5) * 10 - 10), row);
    return path === '/notices/list' && page('Notices', rows + a(`/notices/list?page=${at + 1}`, 'Next'));
  },
});
