// Saves slides as a PNG, an SVG or an animated GIF. The page loads this when the first picture is asked for.
import { canvasOf, paint } from './canvas.js';
import { forgetColours } from './colours.js';
import { encodeGif } from './gif.js';
import { layOut } from './slide.js';
import { svgOf } from './svg.js';

/** A PNG has this many pixels to each unit of the slide, so that it stays sharp on a projector. */
const PNG_SCALE = 2;
const TIME_TO_START_MS = 10_000;

/** @type {Record<string, (slides: import('./slide.js').Slides) => Promise<Blob>>} */
const ENCODERS = {
  png: (slides) => paint(canvasOf(PNG_SCALE), layOut(slides, slides.slides[0])).canvas.convertToBlob(),
  svg: async (slides) => new Blob([svgOf(layOut(slides, slides.slides[0]), slides.caption)], { type: 'image/svg+xml' }),
  gif: encodeGif,
};

/**
 * @param {string} json The slides, as `web/state/src/slides.rs` writes them.
 * @param {string} extension
 */
export async function save(json, extension) {
  forgetColours();
  const href = URL.createObjectURL(await ENCODERS[extension](JSON.parse(json)));
  Object.assign(document.createElement('a'), { href, download: `hexloop.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_START_MS);
}
