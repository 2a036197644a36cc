import type { Link } from "../src/kernel/connection";
import type { Choices, Envelope, Message, Snapshot } from "../src/wire";

/** Lets promises that are due run. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A widget's model, with what has been sent to it in lists. */
export class FakeLink implements Link {
  choices = {} as Choices;
  byTrait: Envelope[] = [];
  byMessage: Envelope[] = [];
  state = { sent: 1 } as Snapshot;
  onSnapshot = () => {};
  onMessage = (_: Message) => {};

  snapshot = () => this.state;
  requestId = () => this.byTrait.at(-1)?.id;
  kernelState: Link["kernelState"] = () => "unknown";
  setRequest = (envelope: Envelope) => void this.byTrait.push(envelope);
  sendMessage = (envelope: Envelope) => void this.byMessage.push(envelope);

  listen(onSnapshot: () => void, onMessage: (message: Message) => void): void {
    Object.assign(this, { onSnapshot, onMessage });
  }

  reply(id = this.requestId() ?? "", error?: string): void {
    this.onMessage({ kind: "reply", id, reply: { error } });
  }
}

export function fakeStorage(): Map<string, string> {
  const items = new Map<string, string>();
  const storage = {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, text: string) => void items.set(key, text),
    removeItem: (key: string) => void items.delete(key),
  };
  const value = new Proxy(storage, {
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true, writable: true }),
  });
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  return items;
}
