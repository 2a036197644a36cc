// The page's one audio context. It is suspended when idle, since a running one keeps a laptop awake.

const IDLE_MS = 2000;
/** A sound that could not start within this time no longer belongs to anything on show. */
const LATEST_MS = 250;
/** Each table loads this module anew, so what they share is kept on the page's global object. */
const SHARED = Symbol.for("dominoes-widget audio 1");

/** Schedules a sound into `output`, and returns the seconds until it has ended. */
export type Synthesizer = (context: BaseAudioContext, output: AudioNode) => number;

export class SharedAudio {
  /** Whether the context runs and has not been asked to stop. */
  private isAwake = false;
  private output?: AudioNode;
  private quietAt = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly context: AudioContext) {
    context.addEventListener("statechange", () => context.state === "running" || this.silence());
  }

  static get instance(): SharedAudio {
    const page = globalThis as { [SHARED]?: SharedAudio };
    page[SHARED] ??= new SharedAudio(new AudioContext());
    return page[SHARED];
  }

  /** Makes the context run for a while. The first call must come from a press. */
  async wake(): Promise<void> {
    this.stayAwake(0);
    if (this.isAwake) return;
    await this.context.resume().catch(() => {}); // it is refused during a phone call
    this.isAwake = this.context.state === "running";
    this.stayAwake(0);
  }

  async play(synthesize: Synthesizer): Promise<void> {
    const dueAt = Date.now();
    if (!this.isAwake) await this.wake();
    if (!this.isAwake || Date.now() - dueAt > LATEST_MS) return;
    if (!this.output) {
      this.output = this.context.createGain();
      this.output.connect(this.context.destination);
    }
    this.stayAwake(1000 * synthesize(this.context, this.output));
  }

  private stayAwake(soundMs: number): void {
    this.quietAt = Math.max(this.quietAt, Date.now() + soundMs);
    clearTimeout(this.timer);
    const sleep = () => {
      this.silence();
      this.context.suspend().catch(() => {});
    };
    this.timer = setTimeout(sleep, this.quietAt - Date.now() + IDLE_MS);
  }

  /** A stopped context's clock stands still, so what it had scheduled would sound on resuming. */
  private silence(): void {
    this.isAwake = false;
    this.output?.disconnect();
    this.output = undefined;
  }
}
