import { mySeats } from '../../api/games.js';
import { change, get, isRefusal } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { watchChat } from '../../api/live.js';
import { blockChanges } from '../../api/people.js';
import { keep, recall } from '../../api/storage.js';
import { personName } from '../../record/names.js';
import { beaconFor } from '../../ui/beacon.js';
import { form } from '../../ui/controls.js';
import { fill, html } from '../../ui/dom.js';
import { report } from '../../ui/notices.js';

/**
 * Lines leave the box at once and are sent in order, however slow the link. One that is refused comes back.
 * @param {(text: string) => Promise<unknown>} send
 */
function composer(send) {
  const input = html('input', {
    'aria-label': 'Message',
    placeholder: 'Say something',
    autocomplete: 'off',
    dir: 'auto',
  });
  const unsent = html('div', { class: 'unsent quiet' });
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  function submit() {
    const text = input.value.trim();
    input.value = '';
    if (!text) return;
    const line = html('p', {}, 'Sending: ', html('bdi', {}, text));
    unsent.append(line);
    queue = queue
      .then(() => send(text))
      .catch((error) => {
        input.value = `${text} ${input.value}`.trim();
        report(error);
      })
      .then(() => line.remove());
  }
  return [unsent, form('inline', submit, input, html('button', {}, 'Send'))];
}

/**
 * The seated players' chat, shown when there is somebody to talk to.
 * @param {import('../scene.js').Sitting} sitting
 */
export function chatPanel({ table }) {
  const path = `${table.path}/messages`;
  const seenKey = `chat:${table.game.id}`;
  const log = html('div', { class: 'chat-log', role: 'log', 'aria-label': 'Messages', tabindex: 0 });
  const element = html(
    'section',
    { class: 'card stack chat', 'aria-label': 'Chat' },
    log,
    ...composer((text) => change(path, { text })),
  );
  let after = 0;
  const beacon = beaconFor(element, () => keep(seenKey, after));
  const people = () => table.game.seats.map(({ player }) => player);

  /** @param {Message} message */
  function show({ seq, player, name, text }) {
    const speaker = personName({ id: player, name }, people());
    log.append(html('p', {}, html('bdi', { class: 'speaker' }, speaker), ' ', html('bdi', {}, text)));
    log.scrollTop = log.scrollHeight;
    after = seq;
    if (player !== me()?.id && seq > (recall(seenKey) ?? 0)) beacon.signal(`${speaker}: ${text}`);
  }

  /** @param {AbortSignal} ended */
  async function follow(ended) {
    async function catchUp() {
      for (let more = true; more;) {
        const page = await get(`${path}?after=${after}`);
        if (ended.aborted) return;
        page.messages.forEach(show);
        more = page.more;
      }
    }
    after = 0;
    fill(log);
    try {
      await watchChat(table.game, catchUp, ended);
    } catch (error) {
      // Whoever has just lost their seat is refused, and the panel is about to go.
      if (!ended.aborted && !isRefusal(error, 'forbidden', 'unauthorized')) throw error;
    }
  }

  let following = new AbortController();
  let company = '';

  function update() {
    const seated = mySeats(table.game).some(({ status }) => status !== 'challenged');
    element.hidden = !seated || !people().some((player) => player && player.id !== me()?.id);
    // A rename, an erasure or a block changes what was said earlier, so the chat is then read afresh.
    const present = element.hidden ? '' : JSON.stringify([people(), me()?.id]);
    if (present === company) return;
    company = present;
    following.abort();
    beacon.clear();
    following = new AbortController();
    if (!element.hidden) follow(following.signal);
  }
  blockChanges.addEventListener('change', () => {
    company = '';
    update();
  });
  return { element, update };
}
