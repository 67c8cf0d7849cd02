// The page's own colours, in its present theme.

/** @type {Map<string, string>} */
const known = new Map();

/** The theme may have changed since the last picture. */
export const forgetColours = () => known.clear();

/**
 * @param {string} className
 * @param {string} color
 */
function computed(className, color) {
  const key = `${className} ${color}`;
  if (!known.has(key)) {
    const probe = Object.assign(document.createElement('span'), { className });
    probe.style.color = color;
    known.set(key, getComputedStyle(document.body.appendChild(probe)).color);
    probe.remove();
  }
  return /** @type {string} */ (known.get(key));
}

/** @param {string} name A variable of `web/styles/theme.css`. */
export const colour = (name) => computed('', `var(--${name})`);

/** @param {string} key That of a phase or a queue. */
export const tone = (key) => computed(`tone-${key}`, 'var(--tone)');

/** @param {string} classes Those that the editor gives a token. */
export const tokenColour = (classes) => computed(classes, '');
