import { z } from 'zod';
import type { Phrase } from './text/phrases.ts';

/** A flat object: a boolean for each detector, a number for each threshold. */
export const TrapSettings = z.strictObject({
  ceiling: z.int().min(1).default(50_000),
});
export type TrapSettings = z.infer<typeof TrapSettings>;

/** The window's settings form and the command line's help are made from this table. */
export const trapSettingLabels: Record<keyof TrapSettings, Phrase> = {
  ceiling: { en: 'Fetches after which a doubtful pattern is held', ko: '의심스러운 패턴을 보류하기까지의 요청 수' },
};
