import { hashText } from '../features/hash.ts';
import type { DetectionRecord } from '../model/detections.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import type { Link } from '../model/link.ts';

const DETECTION = hashText('endless-response');

function addExample({ detections }: HostModel, { url, parent }: Link): DetectionRecord {
  const record = detections.open(DETECTION, 'endless-response', parent?.url.key);
  detections.addExample(record, url.key);
  return record;
}

/** Holds a pattern that has given nothing but answers that had to be cut off, such as a camera's streams. */
export const endlessResponses: TrapDetector = {
  name: 'endlessResponses',
  setting: 'endlessResponses',
  observe(_, page, host) {
    const { failure, status } = page.observation;
    // A server that never answers at all is slow, not endless.
    if (failure !== 'too-large' && !(failure === 'timeout' && status !== null)) return;
    host.patterns.edit(page.url.patternId).cutOff++;
    const record = addExample(host, page);
    record.evidence = { answers: ++record.fetched };
    host.detections.report(record, record.reported ? record.standing : 'flagged', true);
  },
  judge(_, link, host) {
    const { pattern } = link;
    if (!pattern || pattern.cutOff < host.settings.cutOffRun || pattern.cutOff < pattern.fetched) return undefined;
    host.detections.report(addExample(host, link), 'held');
    const evidence = { answers: pattern.cutOff };
    return { reason: 'endless-response', evidence, detection: DETECTION, group: host.group('cut-off') };
  },
  heldGroups: (_, host) => [host.group('cut-off')],
};
