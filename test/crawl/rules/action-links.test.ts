import { expect, test } from 'vitest';
import { actionOf } from '../../../main/crawl/rules/action-links.ts';
import { toAddress } from '../../../main/url/canonical.ts';

const actionAt = (url: string) => actionOf(toAddress(url, 'http://example.org/')!);

const actions = {
  'log out': `/logout /logout/ /users/sign_out /bbs/logout.php /Account/LogOff /member/logout.do;jsessionid=1 /로그아웃
    /wp-login.php?action=logout&_wpnonce=1 /?logout /ucp.php?mode=logout /?act=dispMemberLogout /?task=user.logout
    /wiki/Special:UserLogout /w/index.php?title=Special%3AUserLogout /index.php?route=account/logout /wiki/a?do=logout
    /logout.html /account/logout.html /uat/uia/actionLogout.do`,
  'add to cart': `/cart/add?sku=a /cart/add/7 /shop/?add-to-cart=7 /addToCart.php /products/7/add_to_cart /장바구니/담기
    /add-to-cart/blue-shirt /cart/add/blue-shirt /index.php?route=checkout/cart/add /cart.php?action=add&id=7 /cart?add=7`,
  buy: '/buy-now /products/7/buy /shop/buy.do?itemId=7 /?action=purchase /구매하기',
  'change a cart': '/cart/remove/7 /cart/clear',
  'change a list': '/?add_to_wishlist=7',
  unsubscribe: '/unsubscribe /newsletter/unsubscribe?email=a /unsubscribe/0123456789abcdef0123 /수신거부',
  vote: '/vote?id=7&how=up /posts/7/vote/up /comments/7/upvote /vote/7 /poll?vote=7 /?action=vote /posts/7/like /bbs/good.php?wr_id=7&good=nogood',
  delete: `/posts/7/delete /delete/7 /delete.php?id=7 /bbs/delete.php?wr_id=7 /?action=delete&id=7 /list?delete=7 /글삭제?no=7
    /account/delete /blog/comments/7/delete /blog/delete?postId=7 /wiki/index.php?title=A&action=delete /delete-comment?cid=7
    /cop/bbs/deleteBoardArticle.do?nttId=7 /boardDelete.do?seq=7`,
};

test.each(Object.entries(actions))('links that %s', (name, urls) => {
  expect(urls.split(/\s+/).filter((url) => actionAt(url) !== name)).toEqual([]);
});

test('pages that only speak of such actions are pages', () => {
  const pages = `/docs/sql-delete.html /library/cart.html /blog/how-to-vote /wiki/Delete /reference/operators/delete
    /en-US/docs/Web/HTTP/Methods/DELETE /docs/15/delete /3/library/logout.html /commands/logout /help/unsubscribe
    /w/로그아웃 /tags/logout /search?q=delete /index.php?title=Logout /doku.php?id=delete /vote /vote/2024 /votes/7
    /vote/results /2020/01/02/logout/ /cart /delete /api/delete /like /blog/7/delete /questions/7/logout /catalog?op=like
    /products?like=7 /list?del=1 /list?remove=colour /?logout=0 /logout-best-practices /model/7 /투표/결과 /layout
    /delete.html /builtins/logout.html /rest/v2/logout/index.html https://docs.example.org/cli/logout /?r=logout
    /tutorial/chapter/7/delete /unsubscribe/how-it-works /?a=delete /buy /buy/7 /purchase/guide /good.php?id=7 /sql/del/7.html /list?op=vote&view=results`;

  expect(pages.split(/\s+/).filter((url) => actionAt(url))).toEqual([]);
});
