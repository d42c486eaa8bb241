import { mySeats } from '../../api/games.js';
import { randomHex } from '../../api/hex.js';
import { change, get, isRefusal } from '../../api/http.js';
import { identityChanges, me } from '../../api/identity.js';
import { watchChat } from '../../api/live.js';
import { blockChanges } from '../../api/people.js';
import { readStored, writeStored } from '../../api/storage.js';
import { playersOf } from '../../record/names.js';
import { redraw } from '../../ui/render.js';
import { showError } from '../../ui/toasts.js';

/** @typedef {{text: string, key: string}} Line */

/** The seated players' chat. Sends `change` when more of it has been seen. */
export class Chat extends EventTarget {
  /** @type {Message[]} */
  messages = [];
  /** @type {Line[]} lines on their way, in order */
  unsent = [];
  /** What is in the box. */
  typed = '';
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #watching = new AbortController();
  /** The players for whom the messages were fetched. */
  #fetchedFor = '';

  /** @param {GameStore} store */
  constructor(store) {
    super();
    this.store = store;
    this.path = `${store.path}/messages`;
    this.seenKey = `chat:${store.game.id}`;
    this.unsentKey = `unsent:${store.game.id}`;
    for (const line of readStored(this.unsentKey) ?? []) this.#enqueue(line);
    for (const source of [store, identityChanges]) source.addEventListener('change', () => this.#follow());
    blockChanges.addEventListener('change', () => this.#follow(true));
    this.#follow();
  }

  /** Whether the player is seated, with somebody to talk to. */
  get isOpen() {
    const { game } = this.store;
    const isSeated = mySeats(game).some(({ status }) => status !== 'challenged');
    return isSeated && playersOf(game).some((player) => player && player.id !== me()?.id);
  }

  /** The latest message from somebody else, unless it has been seen. */
  get unread() {
    const [id, seen] = [me()?.id, this.seen];
    return this.messages.filter(({ player, seq }) => player !== id && seq > seen).at(-1);
  }

  /** @returns {number} the seq of the last line read */
  get seen() {
    return readStored(this.seenKey) ?? 0;
  }

  markSeen = () => {
    writeStored(this.seenKey, this.messages.at(-1)?.seq ?? 0);
    this.dispatchEvent(new Event('change'));
  };

  /** A rename, an erasure or a block changes earlier messages too, so all are then fetched again. */
  async #follow(force = false) {
    const players = this.isOpen ? JSON.stringify([playersOf(this.store.game), me()?.id]) : '';
    if (players === this.#fetchedFor && !force) return;
    this.#fetchedFor = players;
    this.#watching.abort();
    const { signal } = (this.#watching = new AbortController());
    this.messages = [];
    redraw();
    try {
      if (this.isOpen) await watchChat(this.store.game, () => this.#catchUp(signal), signal);
    } catch (error) {
      // Whoever has just lost their seat is refused, and the panel is about to go.
      if (!signal.aborted && !isRefusal(error, 'forbidden', 'unauthorized')) throw error;
    }
  }

  /** @param {AbortSignal} signal */
  async #catchUp(signal) {
    for (let more = true; more;) {
      const page = await get(`${this.path}?after=${this.messages.at(-1)?.seq ?? 0}`);
      if (signal.aborted) return;
      this.messages = [...this.messages, ...page.messages];
      more = page.more;
      redraw();
    }
  }

  /** Lines leave the box at once and are sent in order, however slow the link. One that is refused comes back. */
  send = () => {
    const text = this.typed.trim();
    this.typed = '';
    if (!text) return;
    const line = { text, key: randomHex() };
    writeStored(this.unsentKey, [...(readStored(this.unsentKey) ?? []), line]);
    this.#enqueue(line);
  };

  /** @param {Line} line stored with its key, so that it is sent once even if the page is closed meanwhile */
  #enqueue(line) {
    const { text, key } = line;
    this.unsent.push(line);
    this.#queue = this.#queue
      .then(() => change(this.path, { text }, key))
      .catch((error) => {
        this.typed = `${text} ${this.typed}`.trim();
        showError(error);
      })
      .then(() => {
        this.unsent.shift();
        const rest = (readStored(this.unsentKey) ?? []).filter(
          (/** @type {Line} */ other) => other.key !== key,
        );
        writeStored(this.unsentKey, rest.length > 0 ? rest : null);
        redraw();
      });
  }
}
