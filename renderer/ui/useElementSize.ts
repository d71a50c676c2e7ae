import { useEffect, useState } from 'react';

export interface Size {
  width: number;
  height: number;
}

/** An element's size, and whether any of it is in view. */
export function useElementSize(): [ref: (element: HTMLElement | null) => void, size: Size, inView: boolean] {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [inView, setInView] = useState(false);
  useEffect(() => {
    if (!element) return;
    const observers = [
      new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight })),
      new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false)),
    ];
    for (const observer of observers) observer.observe(element);
    return () => observers.forEach((observer) => observer.disconnect());
  }, [element]);
  return [setElement, size, inView];
}
