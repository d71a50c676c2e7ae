import { useCallback, useState } from 'react';

export const ROW_HEIGHT_PX = 28;
/** Chromium lays out nothing taller than 33 million pixels. Past this, a pixel of scrolling covers more than one. */
const MAX_HEIGHT_PX = 8_000_000;

interface RowWindow {
  /** For the element that scrolls. */
  attach: (element: HTMLElement | null) => (() => void) | undefined;
  first: number;
  count: number;
  /** The space that stands for the rows above and below those drawn. */
  abovePx: number;
  belowPx: number;
  /** Whole rows in view. */
  pageRows: number;
  scrollTo: (row: number) => void;
}

/** Which of `total` rows are in view under a header of one row. */
export function useRowWindow(total: number): RowWindow {
  const [{ element, top, height }, setView] = useState({ element: null as HTMLElement | null, top: 0, height: 0 });
  const attach = useCallback((element: HTMLElement | null) => {
    if (!element) return undefined;
    const measure = (): void =>
      setView({ element, top: element.scrollTop, height: element.clientHeight - ROW_HEIGHT_PX });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, []);

  const wholePx = total * ROW_HEIGHT_PX;
  const laidOutPx = Math.min(wholePx, MAX_HEIGHT_PX);
  const scale = wholePx > laidOutPx ? (wholePx - height) / (laidOutPx - height) : 1;
  const scrolledPx = Math.max(0, Math.min(top * scale, wholePx - height));
  const first = Math.floor(scrolledPx / ROW_HEIGHT_PX);
  const count = Math.max(0, Math.min(Math.ceil(height / ROW_HEIGHT_PX) + 1, total - first));
  const abovePx = Math.max(0, scrolledPx / scale - (scrolledPx % ROW_HEIGHT_PX));
  return {
    ...{ attach, first, count, abovePx },
    belowPx: Math.max(0, laidOutPx - abovePx - count * ROW_HEIGHT_PX),
    pageRows: Math.max(1, Math.floor(height / ROW_HEIGHT_PX)),
    scrollTo(row) {
      const rowPx = row * ROW_HEIGHT_PX;
      const wantedPx = Math.min(Math.max(scrolledPx, rowPx + ROW_HEIGHT_PX - height), rowPx);
      element?.scrollTo({ top: wantedPx / scale });
    },
  };
}
