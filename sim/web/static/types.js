/** What the server sends. Seats are 1 to 4 from the dealer's left, and a card is as `Jh`. */

/** @typedef {{mean: number, stderr: number, low: number, high: number, n: number}} Estimate */
/** @typedef {Record<string, string | number>} Keywords */
/** @typedef {{header: string[], rows: string[][], labels: number}} Grid */
/** @typedef {{subject: string, finding: string, reasons: string[], grids: Grid[], notes: string[], parts: Sheet[]}} Sheet */

/**
 * @typedef {object} Answer
 * @property {any} data the command's JSON
 * @property {Sheet} sheet
 * @property {string} people the table, in words
 * @property {{done: number, total: number, unit: string}} [progress]
 * @property {boolean} [finished]
 * @property {[string, string][]} [named] each distinct option: in words, and as in `data`
 * @property {string} [verdict]
 * @property {string[]} [telling] the cards that the moves have told something about
 * @property {string} [csv]
 * @property {string} [png]
 * @property {ReviewedGame[]} [games]
 */

/**
 * @typedef {object} Move
 * @property {number} seat
 * @property {"bid" | "claim" | "discard" | "card"} kind
 * @property {string} words
 * @property {string} [said]
 * @property {string | null} [card]
 * @property {number} [taker] of the trick that this card ends
 * @property {{trump: string, maker: number, out: number[]}} [call]
 * @property {string} [remark]
 * @property {string} [moment]
 * @property {number} [cost]
 * @property {Keywords} [ask]
 */

/**
 * @typedef {object} Deal
 * @property {number} you
 * @property {string[]} names
 * @property {string} up
 * @property {Move[]} events
 * @property {string | null} result
 * @property {{card: string, left: boolean, legal: boolean, why: string | null}[]} [hand]
 * @property {string[][]} [hands] all four, where they may be seen
 * @property {string | null} [discard] with them
 * @property {number | null} [turn]
 * @property {string | null} [question]
 * @property {{move: string, label: string}[]} [choices]
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} tag
 * @property {number} step
 * @property {string} rules
 * @property {string} length
 * @property {string} opponents
 * @property {boolean} friends
 * @property {{name: string, person: boolean, present: boolean, agrees: boolean, ready: boolean, left: boolean, deletes: boolean}[]} chairs
 * @property {number | null} chair
 * @property {boolean} aids
 * @property {boolean} can_undo
 * @property {number} hands
 * @property {number[]} score
 * @property {boolean} over
 * @property {string | null} seed
 * @property {Deal | null} felt
 */

/**
 * @typedef {object} ReviewedGame
 * @property {string} finding
 * @property {string} team
 * @property {Estimate[]} chances
 * @property {string[]} warnings
 * @property {number} ungraded
 * @property {{name: string, decisions: number, lost: string | null, worst: number[][]}[]} players
 * @property {(Deal & {call: string, score: number[]})[]} deals
 */

/** @typedef {{label: string, keywords: Keywords}} Step */

/**
 * @typedef {object} Building
 * @property {Keywords} keywords
 * @property {boolean} ready
 * @property {number | null} turn
 * @property {string} question
 * @property {{seat: number, round: number, said: number | null, steps: Step[]}[]} auction
 * @property {Step[]} claims
 * @property {{seat: number, card: string}[][]} tricks
 * @property {Step[]} cards
 * @property {Keywords | null} back
 */

/**
 * @typedef {object} Visit
 * @property {string[]} path the parts of the address after the screen's name
 * @property {Record<string, string>} query
 * @property {AbortSignal} signal ends when the screen is left
 */

export {};
