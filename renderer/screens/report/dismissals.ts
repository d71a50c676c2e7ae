import type { Dismissal } from '../../../shared/report.ts';
import { findingKinds } from '../../../shared/text/finding-kinds.ts';
import { api } from '../../api/client.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { t } from './text.ts';

export function dismiss(crawl: string, finding: Dismissal): void {
  const input = { crawl, findings: [finding] };
  const name = finding.url === null ? findingKinds[finding.kind].title[language()] : decodeAndSanitize(finding.url);
  runAction(async () => {
    await api.dismissFindings(input);
    showToast({ text: t('dismissed', { name }), undo: () => api.restoreFindings(input) });
  });
}

export function restore(crawl: string, finding: Dismissal): void {
  runAction(() => api.restoreFindings({ crawl, findings: [finding] }));
}
