import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MIN_WINDOW_SIZE, placeWindow } from '../../main/desktop/window-bounds.ts';

const primary = { x: 0, y: 30, width: 1920, height: 1050 };
const left = { x: -1440, y: 0, width: 1440, height: 900 };
const onTheLeft = { x: -1400, y: 50, width: 1100, height: 750 };

test('the first window is centred', () => {
  expect(placeWindow(null, primary, [left, primary])).toEqual({ x: 280, y: 125, width: 1360, height: 860 });
});

test('a window returns to its screen, or to the primary one if that is gone', () => {
  const saved = { ...onTheLeft, maximized: false };

  expect(placeWindow(saved, primary, [left, primary])).toEqual(onTheLeft);
  expect(placeWindow(saved, primary, [primary])).toEqual({ ...onTheLeft, x: 0 });
});

test('whatever was saved, the window is usable and lies within one screen', () => {
  const number = fc.double({ min: -1e4, max: 1e4, noNaN: true });
  fc.assert(
    fc.property(
      fc.record({ x: number, y: number, width: number, height: number, maximized: fc.boolean() }),
      (saved) => {
        const { x, y, width, height } = placeWindow(saved, primary, [left, primary]);
        const holds = (s: typeof left) =>
          x >= s.x && y >= s.y && x + width <= s.x + s.width && y + height <= s.y + s.height;
        return width >= MIN_WINDOW_SIZE.width && height >= MIN_WINDOW_SIZE.height && [left, primary].some(holds);
      },
    ),
  );
});
