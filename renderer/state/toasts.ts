import { create } from 'zustand';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { problemText } from '../text/sentences.ts';
import { refreshQueries } from './query-client.ts';

const MAX_TOASTS = 3;

export interface Toast {
  text: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
  /** Goes to the screen that it tells of. Such a toast stands in for a notification, and stays until it is dismissed. */
  show?: () => void;
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function showToast(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text }) => text !== toast.text), toast].slice(-MAX_TOASTS),
  }));
}

export function dismissToast(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}

export function toastProblem(problem: Problem): void {
  showToast({ text: problemText(problem), failed: true });
}

export function reportError(error: unknown): void {
  toastProblem(toProblem(error));
}

/** Runs a button's action, then refreshes the screen. An error becomes a toast. Forms use `useSubmit` instead. */
export function runAction(action: () => Promise<unknown>): void {
  action().then(refreshQueries, reportError);
}
