/** Prints a figure. One that misses its target fails the run. */
export function report(name: string, figure: string, target?: { text: string; met: boolean }) {
  const verdict = target ? `${target.met ? 'ok' : 'MISSED'} (${target.text})` : '';
  console.log(`${name.padEnd(58)} ${figure.padEnd(22)} ${verdict}`.trimEnd());
  if (target?.met === false) process.exitCode = 1;
}

export const percent = (part: number, whole: number, digits = 0) =>
  `${((100 * part) / whole).toFixed(digits)}% (${part} of ${whole})`;
