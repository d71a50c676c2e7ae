import { create } from 'zustand';
import { defaultPreferences, type Preferences } from '../../shared/settings.ts';
import { api } from '../api/client.ts';
import { language, setLanguage } from '../text/translate.ts';

export const usePreferences = create<Preferences>(() => defaultPreferences);

export function applyPreferences(change: Partial<Preferences>): void {
  usePreferences.setState(change);
  const { language: chosen, theme } = usePreferences.getState();
  const next = chosen ?? (/^ko\b/.test(navigator.language) ? 'ko' : 'en');
  if (next !== language()) setLanguage(next);
  document.documentElement.lang = next;
  document.documentElement.dataset.theme = theme;
}

export async function changePreferences(change: Partial<Preferences>): Promise<void> {
  applyPreferences(change);
  await api.setPreferences(change);
}
