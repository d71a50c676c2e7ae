import { CrawldeckError } from '../../shared/problem.ts';

/** Checked before reading, so that a huge file dropped by mistake does not fill the window's memory. */
export const MAX_LIST_FILE_BYTES = 16 * 2 ** 20;

export function toBase64(file: File): Promise<string> {
  if (file.size > MAX_LIST_FILE_BYTES) {
    throw new CrawldeckError('file-too-large', { file: file.name, maxBytes: MAX_LIST_FILE_BYTES });
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,?/, ''));
    reader.onerror = () =>
      reject(new CrawldeckError('file-unreadable', { file: file.name, detail: String(reader.error?.message) }));
    reader.readAsDataURL(file);
  });
}
