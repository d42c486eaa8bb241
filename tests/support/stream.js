// Reads a game's Server-Sent Events.
import assert from 'node:assert/strict';
import { at, eventually } from './play.js';

/** Opens a stream. Its `events` and `heartbeats` grow as they arrive; `ended` is set by a clean end. */
export async function openStream(client, game, { query = '', headers } = {}) {
  const contract = await client.contract();
  const response = await client.open('GET', at(game, `/stream${query}`), { headers });
  assert.equal(response.statusCode, 200);
  assert.match(response.headers['content-type'], /^text\/event-stream/);

  const messages = [];
  let checked = 0;
  const stream = {
    headers: response.headers,
    heartbeats: 0,
    ended: false,
    // Checked on reading, so that a fault fails the test that looks, not the socket's callback.
    get events() {
      for (; checked < messages.length; checked++) {
        const { id, event } = messages[checked];
        contract.checkSchema('Event', event);
        assert.equal(id, String(event.seq));
      }
      return messages.map(({ event }) => event);
    },
    reach: (seq) => eventually(() => stream.events.at(-1)?.seq >= seq, `the stream reaches event ${seq}`),
    end: () => eventually(() => stream.ended, 'the stream ends'),
    close: () => response.destroy(),
  };

  let unread = '';
  response.setEncoding('utf8').on('data', (text) => {
    const blocks = (unread + text).split('\n\n');
    unread = blocks.pop();
    for (const block of blocks) {
      const field = (name) => block.match(new RegExp(`^${name}: ?(.*)$`, 'm'))?.[1];
      if (field('') !== undefined) stream.heartbeats++;
      if (field('data')) messages.push({ id: field('id'), event: JSON.parse(field('data')) });
    }
  });
  response.on('end', () => (stream.ended = true)).on('error', () => {});
  return stream;
}
