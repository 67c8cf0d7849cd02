// Writes shapes as plain SVG, with no HTML or style sheet in it, since slide programs read neither.
import { HEIGHT, WIDTH, familyOf } from './shapes.js';

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function element(name, attributes, children = []) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    node.setAttribute(key, typeof value === 'number' ? String(rounded(value)) : value);
  }
  // A program may print characters that XML has no way to hold.
  node.append(
    ...children.map((child) =>
      typeof child === 'string' ? child.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd') : child,
    ),
  );
  return node;
}

/** @param {number} value */
const rounded = (value) => Math.round(value * 100) / 100;

/** @param {import('./shapes.js').Shape} shape */
function elementOf(shape) {
  if (shape.kind === 'box') {
    const { x, y, width, height, radius, colour, opacity } = shape;
    return element('rect', { x, y, width, height, rx: radius, fill: colour, 'fill-opacity': opacity });
  }
  if (shape.kind === 'line') {
    const points = shape.points.map((point) => point.map(rounded)).join(' ');
    return element('polyline', { points, fill: 'none', stroke: shape.colour, 'stroke-width': shape.width });
  }
  const spans = shape.spans.map(({ text, font, colour }) => {
    const look = {
      'font-family': familyOf(font),
      'font-size': font.size,
      'font-weight': font.bold ? 'bold' : 'normal',
    };
    return element('tspan', { ...look, fill: colour }, [text]);
  });
  const text = element('text', { x: shape.x, y: shape.y }, spans);
  text.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
  return text;
}

/**
 * @param {import('./shapes.js').Shape[]} shapes
 * @param {string} title
 */
export function svgOf(shapes, title) {
  const size = { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` };
  const joins = { 'stroke-linejoin': 'round', 'stroke-linecap': 'round' };
  const svg = element('svg', { ...size, ...joins }, [element('title', {}, [title]), ...shapes.map(elementOf)]);
  return new XMLSerializer().serializeToString(svg);
}
