import { domainToASCII } from 'node:url';
import { parse } from 'tldts';

const PRIVATE_SUFFIX = /\.(test|example|invalid|localhost|local|internal|lan)$/i;

/** Tells `example.org` from `report.pdf`. */
export function hasKnownSuffix(name: string): boolean {
  return name.includes('.') && (PRIVATE_SUFFIX.test(name) || parse(name).isIcann === true);
}

/** In lower case and `xn--` form. Stars, placeholders and a port are left standing. */
export function asciiHost(host: string): string {
  const asciiLabel = (label: string): string => (/^[ -~]*$|\*/.test(label) ? label : domainToASCII(label) || label);
  return host.toLowerCase().replace(/[^.:]+/g, asciiLabel);
}
