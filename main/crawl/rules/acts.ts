export interface Act {
  name: string;
  /** The word alone leaves no doubt. Any other needs something to act on, since pages are named `delete` too. */
  isPlain: boolean;
  words: RegExp;
}

function act(name: string, isPlain: boolean, ...words: string[]): Act {
  return { name, isPlain, words: new RegExp(`^(${words.join('|')})$`) };
}

const ACTS = [
  act('log out', true, '(do|user|(disp|proc)?member|customer)?(log|sign)(out|off)(ok|proc|action)?', '로그아웃'),
  act('add to cart', true, 'add(item|product)?to(cart|basket|bag)', 'add(cart|basket)', '(cart|basket)(add|insert)'),
  act('add to cart', true, '장바구니(에)?(담기|추가|넣기)'),
  act('change a cart', true, '(removefrom|empty|clear)(cart|basket)', '(cart|basket)(remove|delete|empty|clear)'),
  act('change a list', true, '(addto|removefrom)(wishlist|compare|favou?rites)', 'wishlistadd', '찜하기'),
  act('unsubscribe', true, 'unsubscribe', '수신거부', '구독(취소|해지)'),
  act('vote', true, '(up|down|un)vote', 'vote(up|down)', '(투표|추천)하기'),
  act('vote', false, 'vote', '(un|dis)?like', '비추천', '좋아요'),
  act('delete', false, '(delete|remove)(post|comment|item|user|account|file|ok|proc)?', 'del', 'destroy'),
  act('delete', false, '(post|comment|board|item)del(ete)?(ok|proc)?', '(글|댓글)?삭제(하기)?'),
  act('change a setting', false, 'unwatch', 'unfollow', 'mark(all)?(as)?read'),
];

/** Part of every word above, as it stands in a URL. It spares most URLs a closer look. */
export const ACT_HINT =
  /(log|sign).?o|cart|basket|add|unsub|vote|like|del|remove|destroy|unwatch|unfollow|mark|%E[A-D]/i;

/** `add-to-cart`, `add_to_cart` and `addToCart` are one word. */
function wordOf(text: string): string {
  return text.toLowerCase().replace(/[-_ ]/g, '');
}

export function actNamed(text: string): Act | undefined {
  const word = wordOf(text);
  return ACTS.find(({ words }) => words.test(word));
}
