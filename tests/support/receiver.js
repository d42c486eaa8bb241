// A frontend's backend on loopback, to which the server sends its webhooks.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { eventually } from './play.js';
import { startServer } from './server.js';

export const WEBHOOK_SECRET = `whsec_${Buffer.from('a secret for tests, of 32 bytes.').toString('base64')}`;

/** Starts a receiver and a server that calls it. Set `receiver.respond` to make it misbehave. */
export async function startWithReceiver(t, flags = [], { db, env } = {}) {
  const receiver = {
    attempts: [],
    respond: (response) => response.writeHead(204).end(),
    /** The notifications so far, each checked by the Standard Webhooks library and against the document. */
    get notifications() {
      return receiver.attempts.map(({ body, headers }) => {
        const notification = new Webhook(WEBHOOK_SECRET).verify(body, headers);
        contract.checkSchema('Notification', notification);
        return notification;
      });
    },
    next: (type) =>
      eventually(() => receiver.notifications.find((found) => found.type === type), `${type} arrives`),
    reach: (count) => eventually(() => receiver.attempts.length >= count, `${count} attempts are made`),
  };

  const listener = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = await text(request).catch(() => null);
    if (body === null) return; // The server was killed in mid-request.
    const attempt = { url, headers, body, id: headers['webhook-id'], at: Date.now(), isOpen: true };
    response.on('close', () => (attempt.isOpen = false));
    receiver.attempts.push(attempt);
    receiver.respond(response);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    listener.close();
    listener.closeAllConnections();
  });

  const url = `http://127.0.0.1:${listener.address().port}/hooks`;
  const server = await startServer(t, {
    db,
    flags: ['--webhook-url', url, '--webhook-retry-seconds', '1', ...flags],
    env: { TABLAS_WEBHOOK_SECRET: WEBHOOK_SECRET, no_proxy: '127.0.0.1', ...env },
  });
  const contract = await server.api.contract();
  return { receiver, server };
}
