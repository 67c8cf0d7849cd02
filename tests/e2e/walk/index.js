// A seeded random walk over the page. The seed fixes the choices; what there is to choose from also depends on how far
// the workers have got, so a fault is reported with the steps that led to it.
import { createHash } from 'node:crypto';
import { CHECKS } from './checks.js';
import { readScreen } from './screen.js';
import { STEPS, isPossible } from './steps.js';

/** The share of steps after which the next comes at once, while the run is still on its way. */
const HURRIED = 0.2;
const STEPS_REPORTED = 15;

class Walker {
  #seed;
  #draws = 0;
  #names = 0;

  constructor(page, seed) {
    this.page = page;
    this.#seed = seed;
  }

  random() {
    return createHash('sha256').update(`${this.#seed} ${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  pickByWeight(list) {
    let rest = this.random() * list.reduce((sum, { weight }) => sum + weight, 0);
    for (const item of list) {
      rest -= item.weight;
      if (rest < 0) return item;
    }
    return list.at(-1);
  }

  newMark() {
    return `console.log('mark-${this.#names++}');\n`;
  }

  newName() {
    return `name-${this.#names++}`;
  }
}

/**
 * Walks from the page that is open, and throws at the first fault.
 * @returns How often each kind of step was taken.
 */
export async function walk(page, { seed, length, steps = STEPS }) {
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  const walker = new Walker(page, seed);
  const trail = [];
  const counts = {};
  let screen = await readScreen(page, true);
  let textsOfProgram = new Set([screen.code]);

  for (let number = 1; number <= length; number++) {
    const before = screen;
    const step = walker.pickByWeight(steps.filter((step) => isPossible(step, before)));
    const detail = await step.take(walker);
    trail.push(`${number}. ${step.name} ${JSON.stringify(detail) ?? ''}`);
    counts[step.name] = (counts[step.name] ?? 0) + 1;
    screen = await readScreen(page, walker.random() >= HURRIED);

    const hasOpenedAnother = screen.historyEntry !== before.historyEntry && !step.edits;
    if (hasOpenedAnother) textsOfProgram = new Set();
    if (!step.undoes) textsOfProgram.add(screen.code);
    for (const check of CHECKS) {
      const fault = check({ step, before, screen, textsOfProgram, errors });
      if (!fault) continue;
      const shown = JSON.stringify({ ...screen, drafts: undefined }, null, 2);
      throw new Error(`Seed ${seed}: ${fault}\n${trail.slice(-STEPS_REPORTED).join('\n')}\n${shown}`);
    }
  }
  return counts;
}
