/** A full disk, a quota, and a limit on the size of a file. */
export const OUT_OF_SPACE = /^(ENOSPC|EDQUOT|EFBIG)$/;

/** Takes apart an error of the file system, such as "EACCES: permission denied, open '/a'". Undefined for any other. */
export function readSystemError(error: unknown): { code: string; detail: string; path?: string } | undefined {
  const [, code, detail] = (error instanceof Error && /^(?:\w+ )?(E[A-Z]+): ([^,]+)/.exec(error.message)) || [];
  const { path, code: own } = (error ?? {}) as { path?: unknown; code?: unknown };
  // A write to a pipe or a terminal says only "write ENOSPC".
  if (typeof own === 'string' && OUT_OF_SPACE.test(own) && !code) return { code: own, detail: own };
  return code && detail ? { code, detail, path: typeof path === 'string' ? path : undefined } : undefined;
}
