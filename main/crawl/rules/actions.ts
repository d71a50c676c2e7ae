export interface Action {
  name: string;
  /** The word alone is enough, as `logout` is. `delete` also needs an object, since pages have that name too. */
  isUnambiguous: boolean;
  words: RegExp;
}

function action(name: string, isUnambiguous: boolean, ...words: string[]): Action {
  return { name, isUnambiguous, words: new RegExp(`^(${words.join('|')})$`) };
}

const BOARD_OBJECTS = '(board|bbs|ntt|notice|article|reply|member|file|infs?){1,3}';

const ACTIONS = [
  action(
    'log out',
    true,
    '(do|action|user|(disp|proc)?member|customer)?(log|sign)(out|off)(ok|proc|action)?',
    '로그아웃',
  ),
  action('add to cart', true, 'add(item|product)?to(cart|basket|bag)', 'add(cart|basket)', '(cart|basket)(add|insert)'),
  action('add to cart', true, '장바구니(에)?(담기|추가|넣기)'),
  action('change a cart', true, '(removefrom|empty|clear)(cart|basket)', '(cart|basket)(remove|delete|empty|clear)'),
  action('change a list', true, '(addto|removefrom)(wishlist|compare|favou?rites)', 'wishlistadd', '찜하기'),
  action('buy', true, 'buy(it)?now', 'placeorder', '(바로|즉시)구매', '(구매|주문|결제)하기'),
  action('buy', false, 'buy', 'purchase', '구매'),
  action('unsubscribe', true, 'unsubscribe', '수신거부', '구독(취소|해지)'),
  action('vote', true, '(up|down|un)vote', 'vote(up|down)', '(투표|추천)하기'),
  action('vote', false, 'vote', '(un|dis)?like', '비?추천', '투표', '좋아요'),
  action('delete', false, '(delete|remove)(post|comment|item|user|account|file|ok|proc)?', 'del', 'destroy'),
  action('delete', false, '(post|comment|board|item)del(ete)?(ok|proc)?', '(글|댓글)?삭제(하기)?'),
  // As eGovFrame names them: `deleteBoardArticle.do`.
  action('delete', false, `delete${BOARD_OBJECTS}`, `${BOARD_OBJECTS}delete(ok|proc|action)?`),
  action('change a setting', false, 'unwatch', 'unfollow', 'mark(all)?(as)?read'),
];

/** Matches part of every word above, as it stands in a URL. A quick test that rules out most URLs. */
export const ACTION_HINT =
  /(log|sign).?o|cart|basket|add|buy|purchase|order|good=|unsub|vote|like|del|remove|destroy|unwatch|unfollow|mark|%E[A-D]/i;

/** `add-to-cart`, `add_to_cart` and `addToCart` are one word. */
export function actionNamed(text: string): Action | undefined {
  const word = text.toLowerCase().replace(/[-_ ]/g, '');
  return ACTIONS.find(({ words }) => words.test(word));
}
