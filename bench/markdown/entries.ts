// Lists and threads, modelled on the markup of well-known programs, and how many of their entries are kept.
import { convert } from '../../test/page/content/reading.ts';

const ENTRIES = 8;
const SITE_PAGES = 4;
const WORDS = 'otter river stone willow current burrow meadow heron gravel autumn shallow bank reed tide lantern'.split(
  ' ',
);
const MENU = `<div class="top">${WORDS.slice(0, 6)
  .map((word) => `<a href="/${word}">Menu ${word}</a> `)
  .join('')}</div>`;
const NOTICE =
  '<div class="bottom"><p>Everything on this site is offered as it is, by volunteers, and with no promise.</p></div>';
const SAYS_ARTICLE = '<meta property="og:type" content="article">';
const DATED = `${SAYS_ARTICLE}<meta property="article:published_time" content="2024-03-05">`;

interface Entry {
  title: string;
  text: string;
  n: number;
}
type Each = (write: (entry: Entry) => string) => string;

/** Each writes a page's content. The first entry is long and some are very short, as in a real thread. */
export const SHAPES: Record<string, [head: string, write: (each: Each) => string]> = {
  phpBB: [
    '',
    (each) =>
      `<div id="page-body" role="main"><h2 class="topic-title">Help</h2>${each(
        ({ title, text, n }) =>
          `<div id="p${n}" class="post has-profile bg${n % 2}"><div class="inner"><dl class="postprofile"><dt><a href="/u${n}">${title}</a><dd>Posts: ${n}</dl>
     <div class="postbody"><h3><a href="#p${n}">Re: Help</a></h3><p class="author">Mon 5 March</p><div class="content">${text}</div></div></div></div>`,
      )}</div>`,
  ],
  Discourse: [
    DATED,
    (each) =>
      `<noscript data-path="/t/1"><div id="main-outlet" role="main"><h1><a href="/t/1">Help</a></h1>${each(
        ({ title, text, n }) =>
          `<div id="post_${n}" class="topic-body crawler-post"><div class="crawler-post-meta"><span class="creator"><a href="/u${n}">${title}</a></span><time>5 March</time></div>
     <div class="post" itemprop="text"><p>${text}</p></div></div>`,
      )}</div></noscript>`,
  ],
  XenForo: [
    SAYS_ARTICLE,
    (each) =>
      `<h1>Help</h1><div class="block-body js-replyNewMessageContainer">${each(
        ({ title, text, n }) =>
          `<article class="message message--post"><div class="message-inner"><div class="message-cell message-cell--user"><h4><a href="/u${n}">${title}</a></h4></div>
     <div class="message-cell message-cell--main"><header><time>5 March</time></header><article class="message-body"><div class="bbWrapper">${text}</div></article></div></div></article>`,
      )}</div>`,
  ],
  bbPress: [
    DATED,
    (each) =>
      `<main><article class="topic"><h1>Help</h1><div class="entry-content"><div id="bbpress-forums"><ul class="forums bbp-replies"><li class="bbp-body">${each(
        ({ title, text, n }) =>
          `<div class="bbp-reply-header">5 March</div><div class="loop-item-${n} ${n === 0 ? 'topic' : 'reply'}"><div class="bbp-reply-author"><a href="/u${n}">${title}</a></div>
     <div class="bbp-reply-content"><p>${text}</p></div></div>`,
      )}</ul></div></div></article></main>`,
  ],
  'questions and answers': [
    SAYS_ARTICLE,
    (each) =>
      `<div id="mainbar" role="main"><h1>Help</h1>${each(
        ({ title, text, n }) =>
          `${n === 1 ? '<div id="answers"><h2>Answers</h2>' : ''}<div class="${n === 0 ? 'question' : 'answer'}"><div class="post-layout"><div class="votecell">${n}</div>
     <div class="s-prose js-post-body"><p>${text}</p></div><div class="user-info"><a href="/u${n}">${title}</a></div></div></div>`,
      )}</div></div>`,
  ],
  'a post with replies': [
    SAYS_ARTICLE,
    (each) =>
      `<h1>Help</h1>${each(({ title, text, n }) =>
        n === 0
          ? `<div class="topic"><a href="/u0">${title}</a><div class="post-content"><p>${text}</p></div></div><div class="replies">`
          : `<div class="reply"><a href="/u${n}">${title}</a><div class="text"><p>${text}</p></div></div>`,
      )}</div>`,
  ],
  'a tree of comments': [
    '',
    (each) =>
      `<table class="comment-tree">${each(
        ({ title, text, n }) =>
          `<tr class="athing comtr"><td><table><tr><td class="ind"><td class="default"><span class="comhead"><a href="/u${n}">${title}</a></span>
     <div class="comment"><div class="commtext">${text}</div></div></table>`,
      )}</table>`,
  ],
  Gnuboard: [
    SAYS_ARTICLE,
    (each) =>
      `<article id="bo_v"><header><h2>질문</h2></header>${each(({ title, text, n }) =>
        n === 0
          ? `<section id="bo_v_info">${title}</section><section id="bo_v_atc"><div id="bo_v_con">${text}</div></section><section id="bo_vc">`
          : `<article id="c_${n}"><div class="cm_wrap"><header><span class="member">${title}</span><time>03-05</time></header><div class="cmt_contents"><p>${text}</p></div></div></article>`,
      )}</section></article>`,
  ],
  'a WordPress archive': [
    SAYS_ARTICLE,
    (each) =>
      `<main><h1>Archive</h1>${each(
        ({ title, text, n }) =>
          `<article class="post-${n} post tag-social"><header class="entry-header"><h2><a href="/p${n}">${title}</a></h2></header><div class="entry-content"><p>${text}</p></div>
     <footer class="entry-footer">5 March</footer></article>`,
      )}</main>`,
  ],
  'a live report': [
    `<script type="application/ld+json">{"@type":"LiveBlogPosting"}</script>${DATED}`,
    (each) =>
      `<main><h1>Live</h1><div>${each(
        ({ title, text }) =>
          `<article class="update"><time>10:00</time><h2>${title}</h2><div class="text"><p>${text}</p></div></article>`,
      )}</div></main>`,
  ],
  products: [
    '',
    (each) =>
      `<h1>Shop</h1><ul class="products">${each(
        ({ title, text, n }) =>
          `<li class="product"><a href="/p${n}"><h2>${title}</h2></a><p>${text}</p><span class="price">$${n}</span><button>Add</button>`,
      )}</ul>`,
  ],
  'closed answers': [
    DATED,
    (each) =>
      `<main><h1>Questions</h1><div class="entry-content">${each(
        ({ title, text }) =>
          `<div class="faq-item"><h3><button>${title}</button></h3><div class="faq-answer" style="display:none"><p>${text}</p></div></div>`,
      )}</div></main>`,
  ],
  'release notes': [
    DATED,
    (each) =>
      `<main><h1>Releases</h1>${each(({ title, text }) => `<section><h2>${title}</h2><ul><li>${text}</ul></section>`)}</main>`,
  ],
};

function entriesOf(page: number): Entry[] {
  return Array.from({ length: ENTRIES }, (_, n) => {
    const words = Array.from(
      { length: n === 0 ? 250 : n % 3 === 0 ? 2 : 20 },
      (_, at) => WORDS[(at * (n + 1) + page) % WORDS.length],
    );
    return { n, title: `Name${page}x${n}`, text: `${words.join(' ')} end${page}x${n}.` };
  });
}

/** The titles and texts that a page of this shape loses, and whether it keeps what every page of its site has. */
export async function lostOf(shape: string) {
  const [head, write] = SHAPES[shape]!;
  const site = Array.from({ length: SITE_PAGES }, (_, page) => {
    const content = write((one) => entriesOf(page).map(one).join(''));
    return `<!doctype html><title>Page ${page}</title>${head}<body>${MENU}<div>${content}</div>${NOTICE}`;
  });
  const { text } = await convert(site[0]!, { site });
  const lost = entriesOf(0)
    .flatMap((entry) => [entry.title, entry.text])
    .filter((part) => !text.includes(part));
  return { lost: lost.map((part) => part.split(' ').at(-1)), keepsTemplate: /Menu|volunteers/.test(text) };
}
