import { expect, test } from 'vitest';
import { prose } from '../../support/site.ts';
import { parse } from '../tasks.ts';

const LINKS = Array.from({ length: 20 }, (_, n) => `<a href=/${n}>Post</a>`).join('');
const FORM = '<form>User <input name=u> Password <input type=PASSWORD><button>Go</button></form>';

test.each([
  ['a bare login form', `<title>Acme</title>${FORM}`],
  ['a login page with a menu', `<title>Sign in - Acme</title><nav><a href=/>Home</a></nav><p>${prose('a')}${FORM}`],
  ['a demand to log in', `<h1>Post 7</h1><p>You must be logged in to read this. ${prose('a')}${FORM}`],
  ['a Korean login page', `<h2>회원 로그인</h2><p>${prose('a')}${FORM}`],
  ['a challenge by its title', '<title>Just a moment...</title><script>solve()</script>'],
  ['a challenge under the site menu', `<nav>${LINKS}</nav><h1>Security check</h1>`],
  ['a challenge by its words', '<title>Acme</title><p>Please verify that you are human. Ray 81f2'],
])('%s is a login wall', (_, html) => expect(parse(html).loginWall).toBe(true));

test.each([
  ['a login box in the sidebar of a thin page', `<aside><h3>Log in</h3>${FORM}</aside><h1>Item 7</h1>`],
  ['an unlabelled login box beside a short post', `<table><td><h3>Log in</h3>${FORM}<td><h1>Item</h1>${prose('a')}`],
  ['a login dialog that is not shown', `<h1>Item</h1><div hidden>${FORM}</div>`],
  ['a long article on login forms', `<title>Login forms</title><p>${prose('a', 200)}${FORM}`],
  ['a long article on challenges', `<title>Access denied</title><p>Are you a robot? ${prose('a', 200)}`],
  ['a note whose title begins alike', '<title>Captcha farms explained</title><p>They are cheap.'],
  ['an unlabelled login box beside a listing', `${FORM}${LINKS}`],
  ['an empty page', ''],
])('%s is no login wall', (_, html) => expect(parse(html).loginWall).toBe(false));
