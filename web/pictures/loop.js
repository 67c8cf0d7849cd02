// The loop of a slide: a ring with a corner for each phase, the phases' queues beside it, and the other lists below.
import { colour, tone } from './colours.js';
import { box, dot, line, text, widthOf } from './shapes.js';

/** @import { Area, Shape } from './shapes.js' */
/** @import { List, Slide } from './slide.js' */

const RADIUS = 92;
const ROW = 26;
const RING_HEIGHT = 322;
const TITLE = { size: 15, bold: true };
const ITEM = { size: 13, mono: true };

/** @type {(area: Area, slide: Slide, marker: number | null) => Shape[]} */
export function loop(area, { phases, hub, active, clock, thread }, marker) {
  const centre = [area.x + area.width / 2, area.y + RING_HEIGHT / 2];
  /** @param {number} index */
  const corner = (index) => {
    const angle = (2 * Math.PI * index) / phases.length;
    return [centre[0] + RADIUS * Math.sin(angle), centre[1] - RADIUS * Math.cos(angle)];
  };
  /** @param {number} place In phases from the first. */
  const along = (place) => {
    const [from, to] = [corner(Math.floor(place)), corner(Math.floor(place) + 1)];
    return from.map((value, axis) => value + (to[axis] - value) * (place % 1));
  };

  /** @type {Shape[]} */
  const shapes = [line([...phases.keys(), 0].map(corner), 7, colour('rule'))];
  for (const [index, phase] of phases.entries()) {
    shapes.push(arrow(along(index + 0.45), along(index + 0.55)));
    shapes.push(dot(corner(index), 7, phase.room > 0 ? tone(phase.tone) : colour('wire')));
    shapes.push(dot(corner(index), 4, colour('page')));
    shapes.push(...besideCorner(area, centre, corner(index), phase, index === active));
  }
  if (marker !== null && active !== null) {
    shapes.push(
      dot(along(marker), 19, tone(phases[active].tone), 0.25),
      dot(along(marker), 12, tone(phases[active].tone)),
    );
  }
  const time = [{ text: clock, font: { size: 15 }, colour: colour('muted') }];
  shapes.push(text(centre[0] - widthOf(time) / 2, centre[1] + 5, time));
  if (thread) {
    const name = [{ text: thread, font: TITLE, colour: colour('text') }];
    const room = Math.min(widthOf(name), 1.4 * RADIUS);
    shapes.push(text(centre[0] - room / 2, centre[1] - 16, name, room));
  }

  const used = hub.filter((list, index) => index === 0 || list.room > 0);
  const width = (area.width + 8) / used.length - 8;
  for (const [index, list] of used.entries()) {
    const card = { x: area.x + index * (width + 8), y: area.y + RING_HEIGHT, width, height: area.height - RING_HEIGHT };
    shapes.push(box(card, colour('card'), 10));
    shapes.push(
      text(card.x + 10, card.y + 23, [{ text: list.title, font: TITLE, colour: tone(list.tone) }], width - 16),
    );
    shapes.push(...items({ x: card.x + 8, y: card.y + 34, width: width - 16, height: card.height - 40 }, list));
  }
  return shapes;
}

/** @type {(tail: number[], tip: number[]) => Shape} */
function arrow([x, y], tip) {
  const [across, down] = [(tip[1] - y) * 0.7, (x - tip[0]) * 0.7];
  return line([[x + across, y + down], tip, [x - across, y - down]], 2.5, colour('wire'));
}

/**
 * A phase's name and its queue. Those of the top and the bottom corner stand above and below the ring.
 * @type {(area: Area, centre: number[], corner: number[], phase: List, isActive: boolean) => Shape[]}
 */
function besideCorner(area, centre, [x, y], phase, isActive) {
  const isUsed = phase.room > 0 || isActive;
  const name = [
    { text: phase.title, font: { ...TITLE, bold: isActive }, colour: isUsed ? tone(phase.tone) : colour('faint') },
  ];
  if (Math.abs(x - centre[0]) < 1) {
    const isTop = y < centre[1];
    const list = { x: x + widthOf(name) / 2 + 12, y: isTop ? y - 58 : y + 14, width: 190, height: 2 * ROW };
    return [text(x - widthOf(name) / 2, isTop ? y - 26 : y + 36, name), ...items(list, phase)];
  }
  const isRight = x > centre[0];
  const width = area.width / 2 - Math.abs(x - centre[0]) - 24;
  const left = isRight ? x + 24 : area.x;
  const title = text(isRight ? left : left + Math.max(0, width - widthOf(name)), y - 8, name, width);
  return [title, ...items({ x: left, y, width, height: 2 * ROW + 4 }, phase)];
}

/**
 * The front of a list. The last row counts what has no room.
 * @type {(area: Area, list: List) => Shape[]}
 */
function items({ x, y, width, height }, list) {
  const shown = list.items.slice(0, Math.floor(height / ROW));
  return shown.flatMap(([label, key], index) => {
    const chip = { x, y: y + index * ROW, width, height: ROW - 3 };
    const rest = index === shown.length - 1 ? list.total - shown.length : 0;
    const more = [{ text: rest > 0 ? ` +${rest}` : '', font: { ...ITEM, bold: true }, colour: tone(key) }];
    const name = [{ text: label.replace(/^console\./, ''), font: ITEM, colour: colour('text') }];
    return [
      box(chip, tone(key), 5, 0.18),
      text(x + 7, chip.y + 16, name, width - 12 - widthOf(more)),
      text(x + width - 5 - widthOf(more), chip.y + 16, more),
    ];
  });
}
