const UNITS = ['', 'K', 'M', 'G'];

/** Reads 500000, 16MiB or 1.5 gb as bytes. Every unit is a power of 1024. */
export function readSize(text: string): number | undefined {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?) ?([kmg]?)(?:i?b)?$/i.exec(text.trim()) ?? [];
  return digits === undefined ? undefined : Math.round(Number(digits) * 1024 ** UNITS.indexOf(unit.toUpperCase()));
}

/** Uses the largest unit that gives a whole number: 4 GiB, but 1536 KiB. */
export function writeSize(bytes: number): string {
  const power = UNITS.findLastIndex((_, each) => bytes % 1024 ** each === 0);
  return power > 0 && bytes > 0 ? `${bytes / 1024 ** power} ${UNITS[power]}iB` : String(bytes);
}
