/** What this browser keeps. The number is the format's. */

const PREFIX = "euchre-sim/1/";

/** @param {() => Storage} storage */
function shelf(storage) {
  /** For a browser that lets a page keep nothing. @type {Map<string, string>} */
  const unsaved = new Map();

  /** @param {string} name @returns {Record<string, any>} */
  function read(name) {
    try {
      return { ...JSON.parse(unsaved.get(name) ?? storage().getItem(PREFIX + name) ?? "{}") };
    } catch {
      return {};
    }
  }

  /** @param {string} name @param {Record<string, any>} changes */
  function write(name, changes) {
    const text = JSON.stringify({ ...read(name), ...changes });
    try {
      storage().setItem(PREFIX + name, text);
    } catch {
      unsaved.set(name, text);
    }
  }

  return { read, write };
}

/** For good: lesson progress, seats and choices. */
export const { read: kept, write: keep } = shelf(() => localStorage);
/** While this tab is open: where each screen was left. */
export const { read: noted, write: note } = shelf(() => sessionStorage);

/** @type {Map<string, unknown>} */
const stashedHere = new Map();

/** @param {IDBRequest} request @returns {Promise<any>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBObjectStore>} */
async function answers() {
  const opening = indexedDB.open(PREFIX);
  opening.onupgradeneeded = () => opening.result.createObjectStore("answers");
  return (await done(opening)).transaction("answers", "readwrite").objectStore("answers");
}

/** For what is too large to keep as text: a screen's latest answer. @param {string} name @param {unknown} value */
export async function stash(name, value) {
  stashedHere.set(name, value);
  await answers()
    .then((store) => done(store.put(value, name)))
    .catch(() => {});
}

/** @param {string} name @returns {Promise<any>} */
export async function stashed(name) {
  const saved = async () => done((await answers()).get(name));
  return stashedHere.get(name) ?? saved().catch(() => undefined);
}
