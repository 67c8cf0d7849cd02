/**
 * How many bytes of this thread's stack are free, found by filling them. The site's worker is given this function's
 * text, so it may use nothing outside itself.
 */
export function freeStackBytes() {
  // A frame's size depends on the browser and on its compiler, but an argument always takes eight bytes.
  const padding = new Array(256).fill(0);
  let frames = 0;
  /** @returns {number} */
  function descend() {
    frames++;
    // Safari would make a tail call of it, if nothing were done with the result.
    return 1 + Reflect.apply(descend, undefined, padding);
  }
  try {
    descend();
  } catch {
    // The stack is full.
  }
  return frames * padding.length * 8;
}
