import { randomUUID } from 'node:crypto';
import { collection, type Answer, type Entry, type Page, type Section } from './pages.ts';

const FOLDER = '/members/';
const [USER, PASSWORD] = ['guest', 'perseids'];
/** The oldest session ends when there are more. */
const MAX_SESSIONS = 100;

const report = (slug: string, title: string, text: string): Entry => ({ slug, title, facts: {}, paragraphs: [text] });

const REPORTS = [
  report(
    'dark-sites',
    'Where the club observes',
    'The quarry road has the darkest southern horizon. Park below the gate, and bring a red torch: one white light costs everyone twenty minutes of night vision.',
  ),
  report(
    'counting',
    'How to count meteors',
    'Lie back, watch one part of the sky, and note each meteor with its time and brightness. Record the faintest star that you can see, or the counts of two nights cannot be compared.',
  ),
  report(
    'loan-telescopes',
    'Telescopes on loan',
    'Members may borrow the eight-inch Dobsonian for a month. Let its mirror cool outdoors for an hour before judging the view.',
  ),
  report(
    'dew',
    'Keeping dew off the optics',
    'A lens that faces the open sky cools below the air around it. A long hood delays the dew, and a warm strap prevents it.',
  ),
];

const loginPage = (note: string): Page => ({
  title: 'Log in',
  paragraphs: [note],
  form: '<form method="post" action="/login"><p><label>User name <input name="user"></label></p><p><label>Password <input name="password" type="password"></label></p><button>Log in</button></form>',
});

/** Pages for those who have logged in. Guests are redirected to the login form, which tells the password. */
export function membersArea(): Section {
  const sessions = new Set<string>();
  const front = { title: 'Members of the sky club', paragraphs: ['Notes that members have written for each other.'] };
  const pages = collection(FOLDER, front, REPORTS);

  function logIn(form: URLSearchParams): Answer {
    if (form.get('user') !== USER || form.get('password') !== PASSWORD)
      return loginPage(`That was not right. The user name is ${USER}, and the password ${PASSWORD}.`);
    const session = randomUUID();
    sessions.add(session);
    if (sessions.size > MAX_SESSIONS) sessions.delete([...sessions][0] ?? '');
    return { redirect: FOLDER, status: 302, cookie: `member=${session}; Path=/; HttpOnly` };
  }

  return (url, visitor) => {
    const session = /(?:^|; )member=([\w-]+)/.exec(visitor?.cookie ?? '')?.[1] ?? '';
    if (url.pathname === '/login')
      return visitor?.form ? logIn(visitor.form) : loginPage(`Try the user name ${USER} and the password ${PASSWORD}.`);
    if (url.pathname === '/logout') {
      sessions.delete(session);
      return { redirect: '/', status: 302 };
    }
    const page = pages(url);
    if (!page || !('title' in page)) return undefined;
    if (!sessions.has(session)) return { redirect: '/login', status: 302 };
    return { ...page, links: [...(page.links ?? []), { text: 'Log out', href: '/logout' }] };
  };
}
