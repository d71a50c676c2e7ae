import type { Visit, VisitResult } from './visit.ts';

/** Nothing on the site named `/sitemap.xml`, so an error there is no failure of the site or of the crawl. */
export function excuseGuess({ url, draft }: Visit, result: VisitResult): VisitResult {
  const { state, reason } = result.verdict;
  const isRefused = state === 'failed' && (reason === 'not-found' || reason === 'gone' || reason === 'http-error');
  if (!isRefused || url.role !== 'sitemap' || url.referrer || url.earlier) return result;
  const isGuess = new URL(url.key).pathname === '/sitemap.xml' && draft.admission.robots.namesSitemap?.(url) === false;
  return isGuess ? { verdict: { state: 'skipped', reason: 'no-sitemap', keepsResult: false } } : result;
}
