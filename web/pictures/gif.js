// Encodes slides as an animated GIF, with gifenc.
import { GIFEncoder, applyPalette, quantize } from 'gifenc';
import { canvasOf, paint } from './canvas.js';
import { HEIGHT, WIDTH } from './shapes.js';
import { layOut } from './slide.js';

/** @import { Slide, Slides } from './slide.js' */

/** How long a step shows: at the least, for each character that it has to read, and at the end. */
const [STOP_MS, CHARACTER_MS, END_MS] = [900, 18, 3000];
/** The marker is drawn at these shares of its way to the next phase, each for so long. */
const [SHARES, SHARE_MS] = [[0.25, 0.5, 0.75], 70];
/** The palette comes from this many slides. */
const SAMPLES = 4;
/** The index that stands for a pixel which is as it was, which keeps the file small. */
const UNCHANGED = 255;
/** GIF's way to say that a frame is drawn over the one before. */
const KEEP_FRAME = 1;

/**
 * Each frame: a slide, the marker's place, and how long it shows.
 * @param {Slide[]} slides
 * @returns {Generator<[Slide, number | null, number]>}
 */
function* framesOf(slides) {
  for (const [index, slide] of slides.entries()) {
    const characters = slide.sentence.map(([text]) => text).join('').length + 2 * slide.note.length;
    const next = slides.at(index + 1);
    yield [slide, slide.active, next ? STOP_MS + CHARACTER_MS * characters : END_MS];
    if (slide.active === null || next?.active == null || next.active === slide.active) continue;
    const distance = (next.active - slide.active + slide.phases.length) % slide.phases.length;
    for (const share of SHARES) yield [slide, slide.active + distance * share, SHARE_MS];
  }
}

/** @param {Slides} all */
export async function encodeGif(all) {
  const context = canvasOf(1);
  /** @type {(slide: Slide, marker?: number | null) => Uint8ClampedArray} */
  const pixelsOf = (slide, marker) => paint(context, layOut(all, slide, marker)).getImageData(0, 0, WIDTH, HEIGHT).data;

  const frameBytes = WIDTH * HEIGHT * 4;
  const samples = new Uint8ClampedArray(frameBytes * SAMPLES);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const slide = all.slides[Math.floor(((sample + 0.5) / SAMPLES) * all.slides.length)];
    samples.set(pixelsOf(slide), sample * frameBytes);
  }
  const palette = quantize(samples, UNCHANGED);

  const gif = GIFEncoder();
  /** @type {Uint8Array | undefined} */
  let before;
  for (const [slide, marker, delay] of framesOf(all.slides)) {
    const indices = applyPalette(pixelsOf(slide, marker), palette);
    const changes = indices.slice();
    for (let at = 0; before && at < changes.length; at++) if (changes[at] === before[at]) changes[at] = UNCHANGED;
    const padded = Array.from({ length: UNCHANGED + 1 }, (_, index) => palette[index] ?? palette[0]);
    const options = before ? { transparent: true, transparentIndex: UNCHANGED } : { palette: padded };
    gif.writeFrame(changes, WIDTH, HEIGHT, { ...options, delay, dispose: KEEP_FRAME });
    before = indices;
    // The page stays usable meanwhile.
    await new Promise((resolve) => setTimeout(resolve));
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: 'image/gif' });
}
