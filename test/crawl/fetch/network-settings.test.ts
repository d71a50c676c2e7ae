import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkNetworkSettings } from '../../../main/crawl/fetch/network-settings.ts';
import { isUsageProblem, toProblem } from '../../../shared/problem.ts';
import { scratchFolder } from '../../support/folders.ts';
import { setupOf, type Options } from './fetching.ts';

function problemWith(options: Options) {
  const { settings, access } = setupOf(options);
  try {
    checkNetworkSettings(settings, access);
    return undefined;
  } catch (error) {
    return toProblem(error);
  }
}

test.each<[Options, string]>([
  [{ settings: { resolve: ['example.org'] } }, 'bad-resolve'],
  [{ settings: { resolve: ['example.org:other.org'] } }, 'bad-resolve'],
  [{ settings: { resolve: ['example.org:99999:127.0.0.1'] } }, 'bad-resolve'],
  [{ settings: { resolve: ['a*.org:127.0.0.1'] } }, 'bad-resolve'],
  [{ settings: { allowAddress: ['10.0.0.0/33'] } }, 'bad-address-range'],
  [{ settings: { allowAddress: ['10/8'] } }, 'bad-address-range'],
  [{ settings: { insecure: ['two words'] } }, 'bad-host'],
  [{ access: { proxy: 'socks5://kim:hush@proxy.test:1080' } }, 'bad-proxy'],
  [{ access: { proxy: 'http://kim:12/hush@proxy.test' } }, 'bad-proxy'],
  [{ access: { sites: [{ origin: 'ftp://kim:hush@example.org' }] } }, 'bad-origin'],
  [{ access: { sites: [{ origin: 'kim:hush@example.org' }] } }, 'bad-origin'],
  [{ access: { sites: [{ origin: 'http://a.test', headers: { 'Content-Length': 'hush' } }] } }, 'bad-header'],
])('%j is refused as %s, with no secret repeated', (options, code) => {
  const problem = problemWith(options)!;

  expect(problem.code).toBe(code);
  expect(isUsageProblem(problem)).toBe(true);
  expect(JSON.stringify(problem)).not.toContain('hush');
});

test('a CA file must exist and hold certificates', () => {
  const folder = scratchFolder();
  const caFile = join(folder, 'ca.pem');
  expect(problemWith({ settings: { caFile } })?.code).toBe('file-unreadable');
  expect(problemWith({ settings: { caFile: folder } })?.code).toBe('bad-ca-file');

  writeFileSync(caFile, '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n');

  expect(problemWith({ settings: { caFile } })?.code).toBe('bad-ca-file');
});
