import type { Rectangle } from 'electron';
import type { Preferences } from '../../shared/settings.ts';

export const MIN_WINDOW_SIZE = { width: 1024, height: 700 };
const DEFAULT_WINDOW_SIZE = { width: 1360, height: 860 };

const clamp = (value: number, min: number, max: number): number => Math.round(Math.max(min, Math.min(value, max)));

function overlap(a: Rectangle, b: Rectangle): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

function centredOn({ x, y, width, height }: Rectangle): Rectangle {
  return {
    x: x + (width - DEFAULT_WINDOW_SIZE.width) / 2,
    y: y + (height - DEFAULT_WINDOW_SIZE.height) / 2,
    ...DEFAULT_WINDOW_SIZE,
  };
}

/** Where the window was, moved wholly onto a screen: the one it was on may have been unplugged since. */
export function placeWindow(saved: Preferences['window'], primary: Rectangle, screens: Rectangle[]): Rectangle {
  const wanted = saved ?? centredOn(primary);
  const screen = screens.reduce((best, next) => (overlap(next, wanted) > overlap(best, wanted) ? next : best), primary);
  const width = clamp(wanted.width, MIN_WINDOW_SIZE.width, screen.width);
  const height = clamp(wanted.height, MIN_WINDOW_SIZE.height, screen.height);
  return {
    x: clamp(wanted.x, screen.x, screen.x + screen.width - width),
    y: clamp(wanted.y, screen.y, screen.y + screen.height - height),
    width,
    height,
  };
}
