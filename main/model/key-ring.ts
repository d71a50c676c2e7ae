/** The system's store of keys. Only the desktop app can reach one. Each method gives null where it cannot do its job. */
export interface KeyRing {
  encrypt(text: string): Promise<string | null>;
  decrypt(encrypted: string): Promise<string | null>;
}

export const noKeyRing: KeyRing = { encrypt: async () => null, decrypt: async () => null };
