import type { MissedReport } from '../../../shared/missed.ts';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';

export function useMissed(): MissedReport | undefined {
  return useCommand('listMissed', { crawl: useCrawlId() }, { pollMs: 5000 }).data;
}
