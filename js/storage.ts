// The browser's copy of the match. It is never parsed here: Python weighs it.

import type { Reply, Table } from "./protocol";

/** Null also where storage is forbidden. */
export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Returns why it failed, if it did. */
export function store(key: string, text: string): string | null {
  try {
    localStorage.setItem(key, text);
    return null;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `Its storage is ${isFull ? "full" : "forbidden"}.`;
  }
}

export class BrowserCopy {
  /** The stored text that Python has seen. No other is ever overwritten. */
  private weighed: string | null | undefined;
  private written: string | undefined;
  private isOffering = false;
  private refusal: string | null = null;
  private failure: string | null = null;

  constructor(
    private readonly table: () => Table,
    private readonly offer: (copy: string | null) => Promise<Reply>,
    private readonly onAnswer: () => void,
  ) {}

  get isReady(): boolean {
    return this.weighed !== undefined;
  }

  /** Why this copy is not being kept, if it is not. */
  get trouble(): string | null {
    return this.refusal ?? this.failure;
  }

  /** Call when Python's save or the stored one may have changed. */
  sync(): void {
    const { saving, asleep } = this.table();
    if (this.isOffering || (asleep && this.isReady)) return;
    const copy = saving && stored(saving.key);
    const isNews = copy !== null && copy !== this.weighed && copy !== saving?.text;
    if (!this.isReady || (isNews && saving?.text)) {
      void this.submit(copy);
      return;
    }
    if (copy === null) this.refusal = null;
    // Writing only what is new to us keeps two tabs from answering each other for ever.
    if (!saving?.text || this.refusal || saving.text === this.written) return;
    this.failure = store(saving.key, saving.text);
    if (!this.failure) this.weighed = this.written = saving.text;
  }

  private async submit(copy: string | null): Promise<void> {
    this.isOffering = true;
    const reply = await this.offer(copy);
    this.isOffering = false;
    this.weighed = copy;
    this.refusal = reply.refusal ?? reply.error ?? null;
    this.sync();
    this.onAnswer();
  }
}
