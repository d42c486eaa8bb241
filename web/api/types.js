// The shapes that this client reads, for the type checker only. /openapi.json is the full reference.

/** @typedef {{id: string, name: string, token: string}} Identity */
/** @typedef {{point: number, seat: number, count: number}} Stack */
/** @typedef {{stacks: Stack[], hand: number[], off: number[]}} Position */
/** @typedef {{from: number, die: number, to: number, captured: {seat: number, count: number}[]}} Move */
/** @typedef {{position: Position, dice: number[], legal_moves: Move[], complete: boolean}} Preview */
/** @typedef {{reason: string, winner: number | null, ranking: number[]}} Result */
/** @typedef {{seq: number, player: string, name: string | null, text: string, at: string}} Message */
/** @typedef {{seat: number, label: string, colour: string}} Side */
/** @typedef {Side & {track: number[], home: number[], exit: number[]}} Course */
/** @typedef {Side & {status: string, player: {id: string, name: string | null} | null, bot: string | null}} Seat */

/**
 * @typedef {object} RulesetOption
 * @property {string} label
 * @property {string} description
 * @property {unknown[]} values
 * @property {string[]} value_labels
 * @property {unknown} default
 */

/**
 * @typedef {object} Ruleset
 * @property {string} id
 * @property {string} name
 * @property {string[]} other_names
 * @property {string} summary
 * @property {{shape: string, points: number, direction: string}} board
 * @property {number} counters
 * @property {{count: number, faces: number}} dice
 * @property {string} goal
 * @property {Course[]} seats
 * @property {Position[]} start_positions
 * @property {Record<string, RulesetOption>} options
 * @property {string[]} rules
 * @property {{title: string, url: string | null}[]} sources
 */

/**
 * @typedef {object} Turn
 * @property {number} number
 * @property {number} roller
 * @property {number} seat
 * @property {'roll' | 'move'} action
 * @property {number[]} dice
 * @property {string | null} deadline
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} creator
 * @property {string} ruleset
 * @property {Record<string, unknown>} options
 * @property {'waiting' | 'active' | 'finished'} status
 * @property {number} version
 * @property {string} visibility
 * @property {boolean} imported
 * @property {string} dice_source
 * @property {boolean} autoplay
 * @property {number | null} turn_seconds
 * @property {string} on_timeout
 * @property {Seat[]} seats
 * @property {Position} position
 * @property {Turn | null} turn
 * @property {Move[]} legal_moves
 * @property {Result | null} result
 * @property {string} updated_at
 */

/**
 * @typedef {{seq: number, at: string, hash: string} & (
 *   | {type: 'game_created', ruleset: string, commitment: string | null, position: Position | null}
 *   | {type: 'seat_taken', seat: number, bot: string | null, entropy: string}
 *   | {type: 'seat_freed', seat: number}
 *   | {type: 'game_started', first_seat: number, opening: number[][]}
 *   | {type: 'dice_rolled', seat: number, roll: number, dice: number[]}
 *   | ({type: 'moved', seat: number} & Move)
 *   | {type: 'dice_passed', seat: number, to_seat: number, dice: number[]}
 *   | {type: 'dice_lapsed', seat: number, dice: number[]}
 *   | {type: 'timed_out', seat: number}
 *   | {type: 'seat_left', seat: number, reason: string}
 *   | ({type: 'game_finished', secret: string | null} & Result)
 * )} GameEvent
 */
