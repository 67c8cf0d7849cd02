// Paints shapes on a canvas.
import { HEIGHT, WIDTH, cssFont } from './shapes.js';

/** @param {number} scale Pixels to each unit of the slide. */
export function canvasOf(scale) {
  // With an alpha channel, text is smoothed in grey and not in a screen's own colours.
  const context = new OffscreenCanvas(WIDTH * scale, HEIGHT * scale).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('the browser gave no canvas');
  context.scale(scale, scale);
  return Object.assign(context, { lineJoin: 'round', lineCap: 'round' });
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {import('./shapes.js').Shape[]} shapes
 */
export function paint(context, shapes) {
  for (const shape of shapes) {
    context.globalAlpha = shape.kind === 'box' ? shape.opacity : 1;
    context.beginPath();
    if (shape.kind === 'box') {
      context.fillStyle = shape.colour;
      context.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius);
      context.fill();
    } else if (shape.kind === 'line') {
      context.strokeStyle = shape.colour;
      context.lineWidth = shape.width;
      for (const [x, y] of shape.points) context.lineTo(x, y);
      context.stroke();
    } else {
      let { x } = shape;
      for (const { text, font, colour } of shape.spans) {
        context.font = cssFont(font);
        context.fillStyle = colour;
        context.fillText(text, x, shape.y);
        x += context.measureText(text).width;
      }
    }
  }
  return context;
}
