/** The scheme of an address that is typed without one. A site's root and its credentials must get the same. */
export function likelyScheme(hostname: string, port: string | undefined): 'http' | 'https' {
  if (port) return Number(port) === 443 ? 'https' : 'http';
  return isLocalName(hostname) ? 'http' : 'https';
}

/** An IP address or `localhost`, as the URL parser spells it. */
export function isLocalName(hostname: string): boolean {
  return /^\d+(?:\.\d+){3}$|^\[|(?:^|\.)localhost$/.test(hostname);
}
