// A push service on loopback, which decrypts with a library that shares no code with the server.
import assert from 'node:assert/strict';
import { createECDH, createPublicKey, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import ece from 'http_ece';
import { eventually } from './play.js';

export function newSubscription(endpoint) {
  const privateKey = createECDH('prime256v1');
  const keys = { p256dh: privateKey.generateKeys('base64url'), auth: randomBytes(16).toString('base64url') };
  return { privateKey, json: { endpoint, expirationTime: null, keys } };
}

/** Checks the signature of an Authorization header, and gives its key and claims. */
export function readVapid(header) {
  const [, token, key] = header.match(/^vapid t=(\S+), ?k=(\S+)$/);
  const [head, claims, signature] = token.split('.');
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  assert.ok(
    verify(
      'sha256',
      signed,
      { key: publicKey, dsaEncoding: 'ieee-p1363' },
      Buffer.from(signature, 'base64url'),
    ),
  );
  return { key, ...JSON.parse(Buffer.from(claims, 'base64url')) };
}

export async function startPushService(t) {
  const devices = [];
  const listener = createServer(async (request, response) => {
    const device = devices[request.url.slice(1)];
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const text = ece.decrypt(body, {
      version: 'aes128gcm',
      privateKey: device.privateKey,
      authSecret: device.json.keys.auth,
    });
    device.pushes.push({ headers: request.headers, text: String(text), ...JSON.parse(text) });
    device.respond(response);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => listener.close().closeAllConnections());
  const origin = `http://127.0.0.1:${listener.address().port}`;

  /** Set `respond` to make its endpoint misbehave. */
  function newDevice() {
    let taken = 0;
    const device = {
      ...newSubscription(`${origin}/${devices.length}`),
      pushes: [],
      respond: (response) => response.writeHead(201).end(),
      next: async () => (
        await eventually(() => device.pushes[taken], 'a push arrives'),
        device.pushes[taken++]
      ),
    };
    devices.push(device);
    return device;
  }
  async function subscribe(player) {
    const device = newDevice();
    await player.put('/v1/me/push', device.json);
    return device;
  }
  return { origin, newDevice, subscribe };
}
