import type { ScreenName } from '../bridge.ts';
import type { Phrase } from '../codes/phrases.ts';

/** For the sidebar and the native menu alike. */
export const screenTitles = {
  monitor: { en: 'Monitor', ko: '모니터' },
  pages: { en: 'Pages', ko: '페이지' },
  frontier: { en: 'Frontier', ko: '대기열' },
  hosts: { en: 'Hosts', ko: '호스트' },
  traps: { en: 'Traps', ko: '트랩' },
  blacklist: { en: 'Blacklist', ko: '차단 목록' },
  search: { en: 'Search', ko: '검색' },
  changes: { en: 'Changes', ko: '변경 사항' },
  report: { en: 'Report', ko: '보고서' },
  log: { en: 'Log', ko: '로그' },
  settings: { en: 'Settings', ko: '설정' },
} satisfies Record<ScreenName, Phrase>;
