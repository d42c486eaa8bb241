import { mySeats } from '../../api/games.js';
import { Problem, change, get } from '../../api/http.js';
import { me } from '../../api/identity.js';
import { poll } from '../../api/poll.js';
import { form } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';

/**
 * The seated players' chat, shown when there is somebody to talk to.
 * @param {import('../scene.js').Sitting} sitting
 */
export function chatPanel({ table }) {
  const path = `${table.path}/messages`;
  const log = html('div', { class: 'chat-log', role: 'log', 'aria-label': 'Messages', tabindex: 0 });
  const input = html('input', {
    'aria-label': 'Message',
    placeholder: 'Say something',
    required: true,
    autocomplete: 'off',
    dir: 'auto',
  });
  const send = async () => {
    const text = input.value;
    await change(path, { text });
    if (input.value === text) input.value = '';
  };
  const element = html(
    'section',
    { class: 'card stack chat', 'aria-label': 'Chat' },
    log,
    form('inline', send, input, html('button', {}, 'Send')),
  );
  let following = false;
  let after = 0;

  /** @param {{messages: Message[]}} page */
  function show({ messages }) {
    for (const { seq, name, text } of messages) {
      log.append(html('p', {}, html('bdi', { class: 'speaker' }, name), ' ', html('bdi', {}, text)));
      log.scrollTop = log.scrollHeight;
      after = seq;
    }
  }

  async function follow() {
    following = true;
    try {
      show(await get(`${path}?after=${after}`));
      while (!element.hidden) show(await poll(path, after));
    } catch (error) {
      // Whoever has just lost their seat is refused, and the panel is about to go.
      if (!(error instanceof Problem && error.code === 'forbidden')) throw error;
    }
    following = false;
  }

  function update() {
    const { game } = table;
    const seated = mySeats(game).some(({ status }) => status !== 'challenged');
    element.hidden = !seated || !game.seats.some(({ player }) => player && player.id !== me()?.id);
    if (!element.hidden && !following) follow();
  }
  return { element, update };
}
