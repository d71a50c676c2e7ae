import type { ReactElement } from 'react';
import { create } from 'zustand';

/** One dialog at a time; it may open on top of the inspector. */
export const useDialog = create<{ dialog: ReactElement | null }>(() => ({ dialog: null }));

export function showDialog(dialog: ReactElement): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: null });
}
