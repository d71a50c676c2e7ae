/** Red, green and blue, from 0 to 255. */
export type Colour = readonly [number, number, number];

export const WHITE: Colour = [255, 255, 255];
export const BLACK: Colour = [0, 0, 0];

/** The basic colours, and the near-whites that spam hides text in. Any other name is an unknown colour. */
const NAMED = new Map(
  `white:fff black:000 red:f00 lime:0f0 blue:00f yellow:ff0 aqua:0ff cyan:0ff fuchsia:f0f magenta:f0f silver:c0c0c0
  gray:808080 grey:808080 maroon:800000 green:008000 navy:000080 olive:808000 purple:800080 teal:008080 orange:ffa500
  snow:fffafa ivory:fffff0 whitesmoke:f5f5f5 ghostwhite:f8f8ff floralwhite:fffaf0 beige:f5f5dc`
    .split(/\s+/)
    .map((entry) => entry.split(':') as [string, string]),
);
/** The largest difference in one channel that a reader cannot make out. */
const MAX_UNSEEN_DIFFERENCE = 16;

/** `text` is in lower case. Null for what has no one known colour: a variable, a gradient, a translucent colour. */
export function parseColour(text: string): Colour | 'transparent' | null {
  if (text === 'transparent') return text;
  const hex = NAMED.get(text) ?? /^#?([\da-f]{6}|[\da-f]{3})$/.exec(text)?.[1];
  if (hex) {
    const value = parseInt(hex.length === 3 ? hex.replace(/./g, '$&$&') : hex, 16);
    return [value >> 16, (value >> 8) & 255, value & 255];
  }
  const channels = /^rgba?\(([\d\s.,/]+)\)$/.exec(text)?.[1]?.match(/[\d.]+/g);
  const [red, green, blue, alpha = 1] = channels?.map(Number) ?? [];
  if (red === undefined || green === undefined || blue === undefined) return null;
  if (alpha === 0) return 'transparent';
  return alpha >= 1 ? [red, green, blue] : null;
}

export function lookAlike(one: Colour, other: Colour): boolean {
  return one.every((channel, index) => Math.abs(channel - (other[index] ?? 0)) <= MAX_UNSEEN_DIFFERENCE);
}
