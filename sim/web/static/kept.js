/** What this browser keeps: lesson progress, seats and choices. The number is the format's. */

const PREFIX = "euchre-sim/1/";

/** For a browser that lets a page keep nothing. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name @returns {Record<string, any>} */
export function kept(name) {
  try {
    return { ...JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} name @param {Record<string, any>} changes */
export function keep(name, changes) {
  const text = JSON.stringify({ ...kept(name), ...changes });
  try {
    localStorage.setItem(PREFIX + name, text);
  } catch {
    unsaved.set(name, text);
  }
}
