// What the table asks Python for its own sake, such as the odds or the coach's verdict. Nobody
// waits for these, so they do not make the table busy.

import type { PlainRequest, Reply } from "../wire";
import type { Connection } from "./connection";

type Question = PlainRequest["action"];

export class Questions {
  private readonly answers = new Map<Question, { about: string; reply: Reply }>();
  private readonly open = new Set<Question>();

  constructor(
    private readonly connection: Connection,
    private readonly onAnswer: () => void,
  ) {}

  /** Python's answer about a thing, once it has come. It is asked for when first wanted. */
  lookUp(action: Question, thing: unknown): Reply | undefined {
    const { screen, isAsleep } = this.connection.snapshot;
    const about = `${screen} ${thing}`;
    const known = this.answers.get(action);
    if (known?.about === about) return known.reply;
    if (!isAsleep) this.ask(action, (reply) => this.answers.set(action, { about, reply }));
    return undefined;
  }

  /** Does nothing while the same question is open. */
  ask(action: Question, onReply?: (reply: Reply) => void): void {
    if (this.open.has(action)) return;
    this.open.add(action);
    void this.connection.ask({ action }).then((reply) => {
      this.open.delete(action);
      onReply?.(reply);
      this.onAnswer();
    });
  }

  forget(action: Question): void {
    this.answers.delete(action);
  }
}
