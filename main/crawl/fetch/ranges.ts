/** No range is ever asked for, so a 206 is an answer only where its range is the whole. Some file servers send that. */
export function isOnlyAPart(status: number, contentRange = ''): boolean {
  if (status !== 206) return false;
  const [, last, length] = /^bytes[ =]0-(\d+)\/(\d+)$/i.exec(contentRange) ?? [];
  return Number(last) + 1 !== Number(length);
}
