import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Pages } from '../state/usePages.ts';
import { common } from '../text/common.ts';
import { Button } from './Button.tsx';

/** `next` is where the following page starts, if there is one. */
export function Pager({ pages, next }: { pages: Pages; next: number | null | undefined }): ReactNode {
  const last = next === null || next === undefined;
  if (last && pages.number === 1) return null;
  return (
    <div className="row pager">
      <Button icon={ChevronLeft} label={common('previous')} disabled={pages.number === 1} onClick={pages.back} />
      <span className="muted">{common('page', { page: pages.number })}</span>
      <Button
        icon={ChevronRight}
        label={common('next')}
        disabled={last}
        onClick={() => !last && next !== pages.cursor && pages.forward(next)}
      />
    </div>
  );
}
