/** Sounds, made on the spot. */

import { preferences } from "./device.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a tap or a key. Starting it is slow, so that waits until the tap has shown.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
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
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (preferences.sound && audio?.state === "running") SOUNDS[name](audio);
}
