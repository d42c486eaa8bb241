import { mySeats } from '../../api/games.js';
import { change, get, isRefusal } from '../../api/http.js';
import { identityChanges, me } from '../../api/identity.js';
import { watchChat } from '../../api/live.js';
import { blockChanges } from '../../api/people.js';
import { readStored, writeStored } from '../../api/storage.js';
import { playersOf } from '../../record/names.js';
import { redraw } from '../../ui/render.js';
import { showError } from '../../ui/toasts.js';

/** The seated players' chat. */
export class Chat {
  /** @type {Message[]} */
  messages = [];
  /** @type {string[]} lines on their way, in order */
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
    this.store = store;
    this.path = `${store.path}/messages`;
    this.seenKey = `chat:${store.game.id}`;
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
    const [id, seen] = [me()?.id, readStored(this.seenKey) ?? 0];
    return this.messages.filter(({ player, seq }) => player !== id && seq > seen).at(-1);
  }

  markSeen = () => void writeStored(this.seenKey, this.messages.at(-1)?.seq ?? 0);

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
    this.unsent.push(text);
    this.#queue = this.#queue
      .then(() => change(this.path, { text }))
      .catch((error) => {
        this.typed = `${text} ${this.typed}`.trim();
        showError(error);
      })
      .then(() => {
        this.unsent.shift();
        redraw();
      });
  };
}
