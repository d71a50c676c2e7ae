import { defineText } from '../../text/translate.ts';

export const t = defineText('robots', {
  crawlAnyway: { en: 'Turn on and crawl', ko: '켜고 수집' },
});
