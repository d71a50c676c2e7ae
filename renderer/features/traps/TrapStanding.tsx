import { needsReview } from './trap-rows.ts';
import type { ReactElement } from 'react';
import type { TrapRow } from '../../../shared/rules.ts';
import { shownStanding, type ShownStanding } from '../../../shared/trap-standing.ts';
import { defineText } from '../../text/translate.ts';

const name = defineText<ShownStanding>('trap-standings', {
  held: { en: 'Held', ko: '보류' },
  sampling: { en: 'Being sampled', ko: '표본 확인 중' },
  'partly-held': { en: 'Partly held', ko: '일부 보류' },
  flagged: { en: 'Doubtful, still crawled', ko: '의심스럽지만 수집 중' },
  released: { en: 'Released: its pages proved real', ko: '실제 페이지로 확인되어 해제' },
  blocked: { en: 'Blocked by you', ko: '직접 차단함' },
  allowed: { en: 'Allowed by you', ko: '직접 허용함' },
  ignored: { en: 'Parameter ignored by you', ko: '매개변수를 직접 무시함' },
});

const t = defineText('trap-queue', {
  figures: { en: '{{fetched}} fetched, {{held}} held', ko: '수집 {{fetched}}개, 보류 {{held}}개' },
  withQueue: {
    en: '{{fetched}} fetched, {{held}} held, {{count}} queued',
    ko: '수집 {{fetched}}개, 보류 {{held}}개, 대기 {{count}}개',
  },
  sampling: {
    en: 'A few of its URLs are fetched as samples. If they bring something new, the rest are released.',
    ko: '일부 URL을 표본으로 가져오고 있습니다. 새 내용이 나오면 나머지도 보류를 해제합니다.',
  },
  'partly-held': {
    en: 'Other URLs of this pattern may be real pages, and are still being fetched.',
    ko: '같은 패턴의 다른 URL은 실제 페이지일 수 있어 계속 가져오고 있습니다.',
  },
});

export function trapFigures({ fetched, held, queued = 0 }: TrapRow): string {
  return t(queued > 0 ? 'withQueue' : 'figures', { fetched, held, count: queued });
}

/** Why a held trap still has a queue, if it has one. */
export function explainQueue(trap: TrapRow): string | undefined {
  const standing = shownStanding(trap);
  return standing === 'sampling' || standing === 'partly-held' ? t(standing) : undefined;
}

export function TrapStanding({ trap }: { trap: TrapRow }): ReactElement {
  const standing = shownStanding(trap);
  const tone = standing === 'blocked' ? 'bad' : needsReview(trap) ? 'warning' : 'good';
  return (
    <span className={`tag ${tone}`} title={explainQueue(trap)}>
      {name(standing)}
    </span>
  );
}
