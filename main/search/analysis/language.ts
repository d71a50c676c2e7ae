/** `ko` for `ko-KR`. */
export function primaryLanguage(tag: string | null | undefined): string | null {
  return /^\s*([a-z]{2,3})(?![a-z])/i.exec(tag ?? '')?.[1]?.toLowerCase() ?? null;
}
