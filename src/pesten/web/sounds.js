/** Sounds, made on the spot, and the vibration that goes with them. */

import { preferences } from "./device.js";

/** @type {AudioContext | undefined} */
let audio;
let touched = false;

// A browser allows sound only after a tap or a key. Starting it is slow, so that waits until the tap has shown.
for (const gesture of ["pointerup", "click", "keydown"]) {
  addEventListener(gesture, () => {
    touched = true;
    if (audio) audio.resume();
    else if (preferences.sound) requestAnimationFrame(() => setTimeout(start));
  });
}

function start() {
  if ("AudioContext" in window) audio ??= new AudioContext();
}

/**
 * Lets a source ring out from `delay` seconds on.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {{ delay: number, seconds: number, volume: number }} shape
 */
function ring(source, output, { delay, seconds, volume }) {
  const { context } = source;
  const at = context.currentTime + delay;
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + 0.003);
  fade.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(fade).connect(context.destination);
  source.start(at);
  source.stop(at + seconds);
}

/** @type {(context: AudioContext, frequency: number, delay: number, seconds: number, volume: number) => void} */
const tone = (context, frequency, delay, seconds, volume) => {
  const source = new OscillatorNode(context, { frequency });
  ring(source, source, { delay, seconds, volume });
};

/** @type {typeof tone} */
const rustle = (context, frequency, delay, seconds, volume) => {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  ring(source, source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency })), {
    delay,
    seconds,
    volume,
  });
};

/** @type {(context: AudioContext, from: number, to: number, delay: number, seconds: number) => void} */
const slide = (context, from, to, delay, seconds) => {
  const source = new OscillatorNode(context, { type: "triangle", frequency: from });
  const at = context.currentTime + delay;
  source.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds * 0.7);
  ring(source, source, { delay, seconds, volume: 0.35 });
};

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  // Knuckles on wood: a click, and a few low resonances that die at once.
  knock(context) {
    for (const delay of [0, 0.15]) {
      rustle(context, 1100, delay, 0.035, 0.6);
      for (const frequency of [135, 230, 410]) tone(context, frequency, delay, 20 / frequency, 0.3);
    }
  },
  turn(context) {
    tone(context, 784, 0, 0.5, 0.12);
    tone(context, 1175, 0.11, 0.7, 0.1);
  },
  card: (context) => rustle(context, 2600, 0, 0.08, 0.25),
  refused: (context) => tone(context, 196, 0, 0.18, 0.15),
  won(context) {
    for (const [step, frequency] of [523, 659, 784, 1047].entries())
      tone(context, frequency, step * 0.11, 0.7, 0.12);
  },
  champion(context) {
    for (const [step, frequency] of [392, 392, 392, 523, 659, 784].entries())
      tone(context, frequency, step * 0.14, 0.35, 0.14);
    for (const frequency of [523, 659, 784, 1047]) tone(context, frequency, 0.95, 1.8, 0.1);
  },
  draw(context) {
    slide(context, 440, 330, 0, 0.25);
    slide(context, 330, 196, 0.18, 0.45);
  },
  hammer(context) {
    slide(context, 180, 45, 0, 0.7);
    rustle(context, 500, 0, 0.25, 0.9);
    tone(context, 1760, 0.01, 0.5, 0.08);
  },
  skip(context) {
    for (const delay of [0, 0.16]) slide(context, 311, 294, delay, 0.16);
  },
  reverse(context) {
    slide(context, 300, 900, 0, 0.25);
    slide(context, 900, 300, 0.2, 0.35);
  },
  exchange(context) {
    for (let step = 0; step < 6; step++) slide(context, 300 + 70 * step, 620 + 70 * step, step * 0.08, 0.12);
  },
  penalty(context) {
    for (const [step, frequency] of [294, 277, 262].entries())
      slide(context, frequency, frequency * 0.94, step * 0.2, step < 2 ? 0.25 : 0.7);
  },
  notice: (context) => slide(context, 520, 780, 0, 0.25),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {Partial<Record<Sound, number[]>>} Milliseconds on and off. */
const VIBRATIONS = {
  knock: [30, 110, 30],
  draw: [70, 90, 70],
  hammer: [300],
  skip: [140],
  reverse: [30, 40, 30, 40, 30],
  exchange: [30, 50, 30, 50, 30, 50, 30],
  penalty: [90, 110, 90, 110, 240],
  notice: [40],
  won: [60, 60, 120],
  champion: [80, 60, 80, 60, 80, 60, 400],
};

/** @param {Sound} name */
export function sound(name) {
  if (preferences.sound && audio?.state === "running") SOUNDS[name](audio);
}

/**
 * For what happens to this player. iPhones cannot.
 * @param {Sound} name
 */
export function vibrate(name) {
  if (preferences.vibration && touched) navigator.vibrate?.(VIBRATIONS[name] ?? []);
}
