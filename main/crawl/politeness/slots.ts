/** A first-come, first-served line for a limited thing. Each comer brings its own idea of the limit. */
export class Slots {
  taken = 0;
  private readonly line: { mayEnter: () => boolean; enter: () => void }[] = [];

  get lineLength(): number {
    return this.line.length;
  }

  take(mayEnter: () => boolean, onEnter?: () => void): Promise<void> {
    return new Promise((resolve) => {
      const enter = (): void => {
        this.taken++;
        onEnter?.();
        resolve();
      };
      this.line.push({ mayEnter, enter });
      this.admit();
    });
  }

  release(): void {
    this.taken--;
    this.admit();
  }

  /** To be called whenever a limit may have eased. */
  admit(): void {
    while (this.line[0]?.mayEnter()) this.line.shift()?.enter();
  }
}
