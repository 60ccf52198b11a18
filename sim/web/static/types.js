/** What the server sends. Seats are 1 to 4 from the dealer's left, and a card is as `Jh`, or `B` for the joker. */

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
 * @property {{people: PersonShown[], standings: Grid, notes: string[]}} [record]
 */

/**
 * @typedef {object} Move
 * @property {number} seat
 * @property {"bid" | "claim" | "discard" | "give" | "return" | "card"} kind
 * @property {string} words
 * @property {string} [said]
 * @property {string | null} [card]
 * @property {number} [taker] of the trick that this card ends
 * @property {{trump: string, maker: number, out: number[], taken: boolean}} [call]
 * @property {string} [remark]
 * @property {string} [moment]
 * @property {number} [cost]
 * @property {Keywords} [ask]
 */

/** @typedef {{move: string, label: string, suit?: string | null}} Choice */

/**
 * @typedef {object} Deal
 * @property {number} you
 * @property {string[]} names
 * @property {string} up
 * @property {string | null} [offers] the suit of a turned-up joker
 * @property {Move[]} events
 * @property {string | null} result
 * @property {{card: string, left: boolean, given: boolean, legal: boolean, why: string | null}[]} [hand]
 * @property {string[][]} [hands] all four, where they may be seen
 * @property {Record<string, string>} [face_down] with them, by the kind of move
 * @property {number | null} [turn]
 * @property {string | null} [question]
 * @property {Choice[]} [choices]
 * @property {string} [prompt] in place of the usual one
 * @property {string[]} [pack] in Ask, the cards that another seat may have played
 * @property {string[]} [takeable] and those that may have been face down
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} tag
 * @property {number} step
 * @property {string} rules
 * @property {number} length in hands, or 0
 * @property {number[]} waiting between hands, the chairs that are not ready
 * @property {number | null} undone_by
 * @property {{chair: number, code: string, agreed: boolean}[]} knocks
 * @property {{chair: number, code: string}} [asking] this page's own
 * @property {number} games that these people have finished
 * @property {string | null} next
 * @property {string} opponents
 * @property {boolean} friends
 * @property {{name: string, person: boolean, present: boolean, agrees: boolean, ready: boolean, left: boolean, deletes: boolean, idle: boolean, wins: number}[]} chairs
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
 * @property {number[]} score
 * @property {boolean} over
 * @property {string} rules
 * @property {Estimate[]} chances
 * @property {string[]} warnings
 * @property {number} ungraded
 * @property {string | null} split its luck and skill, in words
 * @property {{who: string, ask: Keywords} | null} pending where it stops in mid-hand
 * @property {{name: string, decisions: number, lost: string | null, worst: number[][]}[]} players
 * @property {(Deal & {call: string, score: number[], seats: number[]})[]} deals
 */

/** @typedef {{name: string, bytes: ArrayBuffer | string}} Recorded */

/**
 * @typedef {object} PersonShown
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} too_few
 * @property {string} finding
 * @property {number[]} trend
 * @property {string} trend_told
 * @property {{told: string, example: string, ask: Keywords, drill: string | null, about: string}[]} leaks
 * @property {{source: string, score: string, cards: number, decisions: number, rest: number}[]} splits
 */

/** @typedef {Record<string, string>} Given what an address holds */

/**
 * @typedef {object} Built
 * @property {Given} draft
 * @property {number} at
 * @property {{who: string, said: string, card?: string, leads?: boolean, assumed: boolean}[]} moves
 * @property {string[]} unfit
 * @property {Deal} felt
 * @property {Record<string, Given>} steps
 * @property {Given | null} back
 * @property {Keywords | null} ask
 * @property {string} [trouble]
 */

/**
 * @typedef {object} RuleBook
 * @property {{name: string, about: string, excludes: string, ways: {words: string[], label: string, told: string}[]}[]} rules
 * @property {{word: string, name: string, about: string, least: number, most: number, told: string}[]} numbers
 * @property {Record<string, string>} presets
 * @property {string} standard
 */

/**
 * @typedef {object} Visit
 * @property {string[]} path the parts of the address after the screen's name
 * @property {Record<string, string>} query
 * @property {AbortSignal} signal ends when the screen is left
 */

export {};
