import { addressOf } from '../api/address.js';
import { randomHex } from '../api/hex.js';
import { get, request } from '../api/http.js';
import { me } from '../api/identity.js';
import { poll } from '../api/poll.js';
import { personName } from '../record/names.js';
import { redraw } from '../ui/render.js';

/** @typedef {{id: number, name: string | null, player: string | null, withdrawn: boolean}} Entrant */
/** @typedef {{id: number, round: number | null, seats: number[], game: string | null, places: number[] | null}} Table */
/** @typedef {{entrant: number, rank: number, points: number, games: number, wins: number, opposition: number}} Score */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {number} version
 * @property {'waiting' | 'active' | 'finished' | 'cancelled'} status
 * @property {string | null} title
 * @property {string | null} place
 * @property {string | null} date
 * @property {string} ruleset
 * @property {Record<string, unknown>} options
 * @property {string} format
 * @property {string} venue
 * @property {string} visibility
 * @property {number | null} rounds
 * @property {number} round
 * @property {number | null} turn_seconds
 * @property {string} on_timeout
 * @property {Person[]} organisers
 * @property {Entrant[]} entrants
 * @property {Table[]} tables
 * @property {{round: number, entrant: number}[]} byes
 * @property {Score[]} standings
 */

/** @param {{id: string}} tournament */
export const pageOfTournament = ({ id }) => addressOf(`/tournaments/${id}`);

/** This browser's copy of a tournament. */
export class TournamentStore {
  /** @type {Map<number, string>} */
  #names = new Map();

  /**
   * @param {Tournament} tournament
   * @param {Ruleset} ruleset with the tournament's options
   */
  constructor(tournament, ruleset) {
    this.tournament = tournament;
    this.ruleset = ruleset;
    this.path = `/v1/tournaments/${tournament.id}`;
  }

  /** @param {Tournament} tournament answers can arrive out of order */
  #apply(tournament) {
    if (tournament.version < this.tournament.version) return;
    this.tournament = tournament;
    this.#names.clear();
    redraw();
  }

  async follow() {
    for (;;) this.#apply(await poll(this.path, this.tournament.version));
  }

  refresh = async () => this.#apply(await get(this.path));

  /**
   * @param {string} method
   * @param {string} route below the tournament's own
   * @param {object} [body]
   */
  async change(method, route, body = {}) {
    this.#apply(await request(method, this.path + route, { body, key: randomHex() }));
  }

  get isOrganiser() {
    return this.tournament.organisers.some(({ id }) => id === me()?.id);
  }

  get isOpen() {
    return ['waiting', 'active'].includes(this.tournament.status);
  }

  get isOnline() {
    return this.tournament.venue === 'online';
  }

  get isFree() {
    return this.tournament.format === 'free';
  }

  get myEntry() {
    const id = me()?.id;
    return this.tournament.entrants.find(({ player }) => player && player === id);
  }

  get title() {
    return this.tournament.title ?? this.ruleset.display_name;
  }

  /** @param {number} id of an entrant */
  nameOf = (id) => {
    if (!this.#names.has(id)) {
      const { entrants } = this.tournament;
      const { name = null, player = null } = entrants.find((entrant) => entrant.id === id) ?? {};
      const namesakes = entrants.flatMap((other) =>
        other.player && other.name === name ? [{ id: other.player, name }] : [],
      );
      this.#names.set(id, player || !name ? personName({ id: player ?? '', name }, namesakes) : name);
    }
    return String(this.#names.get(id));
  };

  /** @param {Table} table its number is the one that people call out: from 1 in each round */
  numberOf = ({ id, round }) =>
    round ? id - Number(this.tournament.tables.find((other) => other.round === round)?.id) + 1 : id;
}
