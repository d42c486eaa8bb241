// All the tabs of a browser share one connection to the player's stream, since six would leave none for
// a move. One tab holds it and passes on what it hears; a tab that hears nothing takes it over. Web Locks
// would choose that tab, but plain HTTP has none.
import { ROOT } from './address.js';
import { identityChanges, me } from './identity.js';
import { SILENCE_MS, readStream } from './stream.js';

/** @import {Item} from './stream.js' */

const ANSWER_MS = 150;

/** Sends a CustomEvent for each Item: `inbox`, `game`, `message` and `gap`. */
export const news = new EventTarget();

/** @param {Item} item */
const publish = ({ type, data }) => news.dispatchEvent(new CustomEvent(type, { detail: data }));

/** This tab's share in one player's stream. */
class Share {
  /** @type {{rank: number, controller: AbortController} | null} */
  #holding = null;
  /** @type {Item} what a tab that asks is told */
  #greeting = { type: 'alive' };
  #timer = 0;

  /** @param {Identity} player */
  constructor({ id, token }) {
    this.token = token;
    this.channel = new BroadcastChannel(`tablas ${ROOT} ${id}`);
    this.channel.onmessage = ({ data }) => this.#hear(data);
  }

  /** Takes the stream, unless a tab says that it has it. */
  ask() {
    if (this.#holding) return;
    this.channel.postMessage({ type: 'anyone' });
    this.#takeAfter(ANSWER_MS);
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#holding) this.channel.postMessage({ type: 'gone' });
    this.#drop();
    this.channel.close();
  }

  /** @param {number} ms */
  #takeAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#take(), ms + Math.random() * ANSWER_MS);
  }

  #take() {
    const { rank, controller } = (this.#holding = {
      rank: Date.now() + Math.random(),
      controller: new AbortController(),
    });
    /** @param {Item} item */
    const tell = (item) => {
      if (controller.signal.aborted) return;
      if (item.type === 'inbox') this.#greeting = item;
      this.channel.postMessage({ ...item, rank });
      publish(item);
    };
    tell({ type: 'alive' });
    readStream(this.token, tell, controller.signal);
  }

  #drop() {
    this.#holding?.controller.abort();
    this.#holding = null;
  }

  /** @param {Item & {rank?: number}} message a holder's has its rank: of two holders, the later stays */
  #hear(message) {
    if (message.rank === undefined) {
      if (this.#holding) this.channel.postMessage({ ...this.#greeting, rank: this.#holding.rank });
      else if (message.type === 'gone') this.#takeAfter(0);
      return;
    }
    if (this.#holding && this.#holding.rank > message.rank) return;
    this.#drop();
    this.#takeAfter(SILENCE_MS);
    publish(message);
  }
}

/** Keeps `news` coming for whoever is signed in, for as long as this page is not left or frozen. */
export function listenForNews() {
  /** @type {Share | null} */
  let share = null;
  function stop() {
    share?.close();
    share = null;
  }
  function start() {
    const player = me();
    if (share?.token !== player?.token) stop();
    if (player) (share ??= new Share(player)).ask();
    else publish({ type: 'inbox', data: { turns: 0, challenges: 0 } });
    publish({ type: 'gap' });
  }
  addEventListener('pagehide', stop);
  document.addEventListener('freeze', stop);
  addEventListener('pageshow', ({ persisted }) => persisted && start());
  document.addEventListener('resume', start);
  document.addEventListener('visibilitychange', () => document.hidden || start());
  identityChanges.addEventListener('change', start);
  start();
}
