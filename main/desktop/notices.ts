import type { ScreenName } from '../../shared/bridge.ts';
import type { Language } from '../../shared/codes/phrases.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import { nameTrap } from '../../shared/codes/traps.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { describeProblem } from '../../shared/problem.ts';
import type { Status } from '../../shared/progress.ts';
import { countWaiting } from '../../shared/urls.ts';
import { label } from './labels.ts';

interface Notice {
  title: string;
  body: string;
  /** Where a click leads. */
  screen: ScreenName;
}

/** What is worth interrupting the operator for. */
export function noticeOf(event: ServiceEvent, language: Language): Notice | undefined {
  switch (event.type) {
    case 'trap': {
      const kind = nameTrap(event.detection.kind, language);
      return { title: label('trapFound', language, { kind }), body: event.detection.pattern, screen: 'traps' };
    }
    case 'parked': {
      const body = describeReason(event.reason, event.evidence, language);
      return { title: label('hostParked', language, { host: event.host }), body, screen: 'hosts' };
    }
    case 'stalled': {
      const body = label('stalledFor', language, { seconds: Math.round(event.seconds) });
      return { title: label('stalled', language), body, screen: 'hosts' };
    }
    case 'matches': {
      const queries = event.searches.map(({ query }) => `“${query}”`).join(', ');
      const count = event.searches.reduce((sum, { total }) => sum + total, 0);
      const titles = new Set(event.searches.flatMap(({ matches }) => matches.map(({ title }) => title)));
      return {
        title: label('newMatches', language, { count, queries }),
        body: [...titles].join('\n'),
        screen: 'search',
      };
    }
    case 'ended':
      return noticeOfEnd(event.status, language);
    default:
      return undefined;
  }
}

function noticeOfEnd(
  { phase, problem, counts, revisits, resumesAt, changes }: Status,
  language: Language,
): Notice | undefined {
  // It goes on by itself, and the parked host has had a notice of its own.
  if (resumesAt !== undefined) return undefined;
  if (problem)
    return { title: label('stopped', language), body: describeProblem(problem, language), screen: 'monitor' };
  // Otherwise the operator stopped it, and knows.
  if (phase !== 'finished') return undefined;
  if (changes)
    return { title: label('finished', language), body: label('foundChanges', language, changes), screen: 'changes' };
  const totals = { ...counts, queued: countWaiting({ counts, revisits }) };
  return { title: label('finished', language), body: label('totals', language, totals), screen: 'monitor' };
}
