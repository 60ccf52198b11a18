/** Calling the server. */

/** @import {Answer} from "./types.js" */

/** A status of 0 is no answer at all. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHED = "The server cannot be reached. Check your connection, and try again.";

/** @type {Record<number, string>} */
const PROXY_FIXES = {
  401: "It wants its password: reload the page.",
  413: "That is too large for it.",
  429: "Wait a little, and try again.",
  502: "Is the server behind it still running?",
  504: "It gave up waiting: ask for less.",
};

/** Our own refusals are all JSON, but for one. @param {Response} response */
function fromProxy({ status }) {
  if (status === 503) return "The server, or a proxy before it, is too busy (503): try again soon.";
  return `A proxy before the server answered ${status}. ${PROXY_FIXES[status] ?? "Check its log."}`;
}

/** @typedef {{method?: string, secret?: string, signal?: AbortSignal, headers?: Record<string, string>}} How */

/** @param {string} path @param {object | undefined} body @param {How} how */
async function request(path, body, { method, secret, signal, headers = {} }) {
  const sent = {
    method: method ?? (body ? "POST" : "GET"),
    body: body instanceof Blob ? body : JSON.stringify(body),
    headers: {
      "content-type": "application/json",
      ...(secret ? { "x-seat-secret": secret } : {}),
      ...headers,
    },
    signal,
  };
  const response = await fetch(`api/${path}`, sent).catch((error) => {
    throw signal?.aborted ? error : new Refusal(UNREACHED, 0);
  });
  if (!response.ok) {
    const told = await response.json().catch(() => ({}));
    throw new Refusal(told.error ?? fromProxy(response), response.status);
  }
  return response;
}

/** @param {string} path @param {object} [body] @param {How} how @returns {Promise<any>} */
export async function call(path, body, how = {}) {
  return (await request(path, body, how)).json();
}

/**
 * A question's answers, each sharper than the last.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {string} run a name to stop it by
 * @returns {AsyncGenerator<Answer>}
 */
export async function* answers(path, body, signal, run = "") {
  const headers = { accept: "application/x-ndjson", "x-run": run };
  const response = await request(path, body, { signal, headers });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let done = !reader; reader && !done; ) {
    const read = await reader.read().catch((error) => {
      throw signal.aborted ? error : new Refusal(UNREACHED, 0);
    });
    done = read.done;
    const lines = (rest + (read.value ?? "\n")).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const told = JSON.parse(line);
      if (told.error) throw new Refusal(told.error, 400);
      yield told;
    }
  }
}

/**
 * `call`, which gives up on an answer that is too long in coming: a phone's connection can die unheard.
 * @param {number} patience in milliseconds
 * @param {string} path @param {object | undefined} body @param {How} how
 */
export async function callWithin(patience, path, body, how) {
  const waiting = new AbortController();
  const end = () => waiting.abort();
  const timer = setTimeout(end, patience);
  how.signal?.addEventListener("abort", end);
  try {
    return await call(path, body, { ...how, signal: waiting.signal });
  } catch (error) {
    throw waiting.signal.aborted && !how.signal?.aborted ? new Refusal(UNREACHED, 0) : error;
  } finally {
    clearTimeout(timer);
    how.signal?.removeEventListener("abort", end);
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Each call gives a new signal, and ends the one before. @param {AbortSignal} signal */
export function latestOf(signal) {
  let latest = new AbortController();
  signal.addEventListener("abort", () => latest.abort());
  return () => {
    latest.abort();
    latest = new AbortController();
    return latest.signal;
  };
}
