// All the tabs of a browser share one connection to the player's stream, since six would leave none for
// a move. One tab, the leader, holds it and broadcasts its events; a tab that hears nothing takes over.
// Web Locks would elect the leader, but plain HTTP has none.
import { ROOT } from './address.js';
import { identityChanges, me } from './identity.js';
import { SILENCE_MS, readStream } from './stream.js';

/** @import {Item} from './stream.js' */

const ANSWER_MS = 150;

/** Sends a CustomEvent for each Item: `inbox`, `game`, `message` and `gap`. */
export const updates = new EventTarget();

/** What waits for the player. */
export const inbox = { turns: 0, challenges: 0 };

/** @param {Item} item */
function publish({ type, data }) {
  if (type === 'inbox') Object.assign(inbox, data);
  updates.dispatchEvent(new CustomEvent(type, { detail: data }));
}

/** One player's stream, as this tab shares it with the others. */
class SharedStream {
  /** @type {{rank: number, controller: AbortController} | null} */
  #leadership = null;
  /** @type {Item} sent to each new tab */
  #latestInbox = { type: 'alive' };
  #timer = 0;

  /** @param {Identity} player */
  constructor({ id, token }) {
    this.token = token;
    this.channel = new BroadcastChannel(`tablas ${ROOT} ${id}`);
    this.channel.onmessage = ({ data }) => this.#receive(data);
  }

  /** Takes the stream, unless a tab says that it has it. */
  ask() {
    if (this.#leadership) return;
    this.channel.postMessage({ type: 'anyone' });
    this.#takeAfter(ANSWER_MS);
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#leadership) this.channel.postMessage({ type: 'gone' });
    this.#drop();
    this.channel.close();
  }

  /** @param {number} ms */
  #takeAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#take(), ms + Math.random() * ANSWER_MS);
  }

  #take() {
    const { rank, controller } = (this.#leadership = {
      rank: Date.now() + Math.random(),
      controller: new AbortController(),
    });
    /** @param {Item} item */
    const broadcast = (item) => {
      if (controller.signal.aborted) return;
      if (item.type === 'inbox') this.#latestInbox = item;
      this.channel.postMessage({ ...item, rank });
      publish(item);
    };
    broadcast({ type: 'alive' });
    readStream(this.token, broadcast, controller.signal);
  }

  #drop() {
    this.#leadership?.controller.abort();
    this.#leadership = null;
  }

  /** @param {Item & {rank?: number}} message only a leader's has a rank; of two leaders, the newer stays */
  #receive(message) {
    if (message.rank === undefined) {
      if (this.#leadership) this.channel.postMessage({ ...this.#latestInbox, rank: this.#leadership.rank });
      else if (message.type === 'gone') this.#takeAfter(0);
      return;
    }
    if (this.#leadership && this.#leadership.rank > message.rank) return;
    this.#drop();
    this.#takeAfter(SILENCE_MS);
    publish(message);
  }
}

/** Keeps `updates` coming for whoever is signed in, for as long as this page is not left or frozen. */
export function listenForUpdates() {
  /** @type {SharedStream | null} */
  let stream = null;
  function stop() {
    stream?.close();
    stream = null;
  }
  function start() {
    const player = me();
    if (stream?.token !== player?.token) stop();
    if (player) (stream ??= new SharedStream(player)).ask();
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
