// The table's sounds, made from noise and sine waves.

import { SharedAudio } from "./audio";

const SILENT = 0.0001;
const NOISE_SECONDS = 0.5;

/** A sound that starts at once and dies away. Times are in seconds. */
interface Strike {
  wave: "noise" | "sine" | "triangle";
  hertz: number;
  level: number;
  length: number;
  delay?: number;
  attack?: number;
}

/** Returns the sound of a tile, at a slightly different pitch each time. */
function clack(level: number, delay = 0): Strike[] {
  const pitch = 0.9 + 0.2 * Math.random();
  return [
    { wave: "noise", hertz: 2800 * pitch, level: 0.7 * level, length: 0.05, delay },
    { wave: "sine", hertz: 1350 * pitch, level: 0.2 * level, length: 0.045, delay },
    { wave: "sine", hertz: 240, level: 0.25 * level, length: 0.09, delay },
  ];
}

function rap(delay: number): Strike[] {
  return [
    { wave: "noise", hertz: 520, level: 0.7, length: 0.07, delay },
    { wave: "triangle", hertz: 165, level: 0.45, length: 0.14, delay },
  ];
}

/** Returns a tune. `notes` are semitones from the C above middle C, and the last rings on. */
function tune(notes: number[], gap: number, ring: number): Strike[] {
  return notes.map((note, index) => ({
    wave: "triangle",
    hertz: 523.25 * 2 ** (note / 12),
    level: 0.22,
    length: index === notes.length - 1 ? ring : 3 * gap,
    delay: index * gap,
  }));
}

const SOUNDS = {
  play: () => clack(0.75),
  draw: (): Strike[] => [
    { wave: "noise", hertz: 1300, level: 0.3, length: 0.22, attack: 0.07 },
    ...clack(0.3, 0.13),
  ],
  pass: () => [...rap(0), ...rap(0.17)],
  shuffle: () =>
    Array.from({ length: 16 }, (_, i) => clack(0.35, 0.04 * (i + Math.random()))).flat(),
  tick: () => clack(0.35),
  score: () => tune([7, 12], 0.09, 0.5),
  win: () => tune([0, 4, 7, 12, 7, 12, 16], 0.12, 1.1),
  loss: () => tune([-1, -3, -5], 0.2, 0.8),
};
export type Sound = keyof typeof SOUNDS;

export class Sounds {
  private noise?: AudioBuffer;

  /** `isHeard` says whether sound is on and this table is the one in use. */
  constructor(private readonly isHeard: () => boolean) {}

  /** Wakes the audio. Call it from a press, since a browser starts audio only then. */
  prepare(): void {
    if (this.isHeard()) void SharedAudio.instance.wake();
  }

  play(sound: Sound, delaySeconds = 0): void {
    if (!this.isHeard()) return;
    void SharedAudio.instance.play((context, output) => {
      const ends = SOUNDS[sound]().map((strike) =>
        this.strike(context, output, { ...strike, delay: delaySeconds + (strike.delay ?? 0) }),
      );
      return Math.max(...ends);
    });
  }

  /** Schedules one strike, and returns the seconds until it has died away. */
  private strike(context: BaseAudioContext, output: AudioNode, strike: Strike): number {
    const { wave, hertz, level, length, delay = 0, attack = 0.002 } = strike;
    const start = context.currentTime + delay;
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack);
    volume.gain.exponentialRampToValueAtTime(SILENT, start + length);
    this.noise ??= whiteNoise(context);
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: this.noise })
        : new OscillatorNode(context, { type: wave, frequency: hertz });
    const band = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz });
    source.connect(band).connect(volume).connect(output);
    source.start(start);
    source.stop(start + length);
    return delay + length;
  }
}

function whiteNoise(context: BaseAudioContext): AudioBuffer {
  const noise = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
  const samples = noise.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  return noise;
}
