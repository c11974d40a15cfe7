// The data that page.cc embeds. Rows and styles are stored once and named by their index.

/**
 * @typedef {object} Report
 * @property {string} status
 * @property {string[]} reasons Why a seed has no verdict, or what its verdict leaves out.
 * @property {string[]} aspects All that a scope can hold.
 * @property {number} mostMarks Differences past this many are neither marked nor counted.
 * @property {Run[]} runs
 * @property {Finding[]} findings Those that fail come first, and of each kind the far-fetched last.
 * @property {Row[]} rows
 * @property {Style[]} styles
 */

/**
 * @typedef {object} Run
 * @property {string} title
 * @property {string} property
 * @property {string} subject
 * @property {string} version
 * @property {string} status
 * @property {string} range
 * @property {string} commit
 * @property {number} judged
 * @property {number} declined
 * @property {number} ops
 * @property {number} opsJudged
 * @property {number} opsWaived
 * @property {number} seconds
 * @property {string[]} scope
 * @property {{reason: string, names: [name: string, spelling: string][]}[]} omitted
 * @property {[name: string, meaning: string][]} policies
 * @property {string} paste Lines for the subject file.
 * @property {number} recordedCases
 * @property {number} recordedSteps
 * @property {string[]} problems
 * @property {string[]} notes What the verdict does not speak for.
 * @property {[name: string, count: number][]} coverage
 * @property {{name: string, reason: string, cases: number, maxShare: number}[]} waived
 */

/**
 * @typedef {object} Finding
 * @property {number | null} run Null on the page of one seed.
 * @property {string} property
 * @property {string} subject
 * @property {string} name
 * @property {string} op The one at fault.
 * @property {boolean} fails Whether it fails its run.
 * @property {string} standing What it means to a gate, such as "fixed"; or empty.
 * @property {boolean} everyday
 * @property {boolean} farFetched
 * @property {string} picture The grids at its difference as text; or empty.
 * @property {string} harm Its class, such as "crash" or "wrong result".
 * @property {string} title Empty if it was not diagnosed.
 * @property {string[]} explanation
 * @property {Difference[]} differences None unless it is violated.
 * @property {string} witness
 * @property {number} witnessStep
 * @property {string} counts
 * @property {string} size
 * @property {string[]} steps
 * @property {CommandPart[]} replay
 * @property {string} printf
 * @property {string[]} printfNeeds
 * @property {string} seed
 * @property {string[]} scope
 * @property {string} expectedLabel
 * @property {string} actualLabel
 * @property {Frame[]} frames Only of the steps after which the property compared.
 */

/**
 * @typedef {object} Frame
 * @property {number} step -1 is the fresh terminal.
 * @property {Line[]} lines
 * @property {Side} expected
 * @property {Side} actual
 * @property {Difference[]} differences The first ones.
 * @property {number} differenceCount
 */

/** @typedef {{path: string, expected: string, actual: string}} Difference */

/** @typedef {{text: string, names: string}} CommandPart As in reproduce.h. */

/**
 * The area is 0 for history, 1 for the screen and 2 for the hidden screen. `marked` holds the
 * differing columns, and is null if the row does not differ.
 * @typedef {[area: number, index: number, expected: number | null, actual: number | null,
 *            marked: number[] | null]} Line
 */

/**
 * @typedef {object} Side
 * @property {number} cols
 * @property {number} rows
 * @property {number} history
 * @property {[row: number, col: number]} cursor
 * @property {string} cursorText As it was reported, however far out.
 * @property {string} marginsText
 * @property {boolean} pendingWrap
 * @property {boolean} originMode
 * @property {boolean} alternate
 * @property {[top: number, bottom: number, left: number, right: number]} margins
 */

/**
 * @typedef {object} Row
 * @property {[text: string, width: number, style: number][]} cells Without the blanks at its end.
 * @property {number} wrap 0 for none, 1 for plain, 2 for padded.
 */

/**
 * The numbers are those of Style in model/state/cell.h.
 * @typedef {object} Style
 * @property {number} foreground
 * @property {number} background
 * @property {number} underlineColor
 * @property {number} attributes
 * @property {number} underline
 * @property {string} link
 */

export {};
