import { create } from 'zustand';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { problemText } from '../text/sentences.ts';
import { refreshQueries } from './query-client.ts';

const MOST_TOASTS = 3;

export interface Toast {
  text: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function showToast(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text }) => text !== toast.text), toast].slice(-MOST_TOASTS),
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

/** Runs an operator's action that has no form of its own in which to show a failure. */
export function attempt(action: () => Promise<unknown>): void {
  action().then(refreshQueries, reportError);
}
