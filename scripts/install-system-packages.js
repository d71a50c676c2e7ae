import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { succeeds } from './run.js';
import { findProgram, missingPackages } from './system-packages.js';

/** Debian asks this program whether a newly installed service may start. */
const SERVICE_POLICY = '/usr/sbin/policy-rc.d';

function aptGet(...args) {
  const options = [
    ...['-y', '-qq', '-o', 'DPkg::Lock::Timeout=300', '-o', 'Acquire::Retries=2'],
    // Slim images drop /usr/share/doc, where the real sites are.
    ...['-o', 'DPkg::Options::=--path-include=/usr/share/doc/*'],
  ];
  return succeeds('apt-get', [...options, ...args], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

/** Keeps nginx and PostgreSQL from starting as system services. The tests start their own, on loopback. */
function withoutStartingServices(work) {
  if (existsSync(SERVICE_POLICY)) return work();
  // Without a listener, Ctrl+C would end this process before it removes the policy file.
  process.once('SIGINT', () => process.exit(130));
  writeFileSync(SERVICE_POLICY, '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  try {
    return work();
  } finally {
    rmSync(SERVICE_POLICY);
  }
}

/** Installs those that are missing, if run as root where there is apt. Returns the names that are still missing. */
export function installSystemPackages(names) {
  const missing = missingPackages(names);
  if (missing.length === 0 || process.getuid?.() !== 0 || !findProgram('apt-get')) return missing;

  console.error(`Installing Debian packages: ${missing.join(' ')}...`);
  const install = (...some) => aptGet('install', '--no-install-recommends', '--no-remove', ...some);
  aptGet('update');
  withoutStartingServices(() => {
    // One name that this Debian release lacks fails the whole command, so then try them one by one.
    if (!install(...missing)) missing.forEach((name) => install(name));
  });
  return missingPackages(names);
}
