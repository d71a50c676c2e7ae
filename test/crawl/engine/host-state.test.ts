import { expect, test } from 'vitest';
import { nextHostState, type HostEvent, type HostState } from '../../../main/crawl/engine/host-state.ts';

const foundDown = { type: 'found-down', wait: { kind: 'errors', until: 500 }, outage: { failedIds: null, checks: 1 } };

function after(...events) {
  return events
    .map((event): HostEvent => (typeof event === 'string' ? ({ type: event } as HostEvent) : event))
    .reduce<HostState>(nextHostState, { name: 'idle' }).name;
}

test('new links start an idle host, and do not start a second loop for a busy one', () => {
  expect(after('woken')).toBe('ready');
  expect(after('woken', 'started', 'woken')).toBe('fetching');
  expect(after('woken', 'started', foundDown, 'woken')).toBe('down');
});

test('a parked host stays parked when links to it are found, until it is unparked', () => {
  const parked = ['woken', 'started', 'gave-up', 'loop-ended'];

  expect(after(...parked, 'woken')).toBe('parked');
  expect(after(...parked, 'unparked', 'woken')).toBe('ready');
});

test('a host that is unparked while its loop still runs goes on in that loop', () => {
  expect(after('woken', 'started', 'gave-up', 'unparked', 'woken')).toBe('fetching');
  expect(after('woken', 'started', foundDown, 'unparked', 'woken')).toBe('fetching');
});
