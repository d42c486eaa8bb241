import assert from 'node:assert/strict';
import { createPublicKey, verify } from 'node:crypto';
import { before, describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, play, soloGame, without } from '../support/play.js';
import { jsonLines, scratchFile, scratchPath, tablas } from '../support/program.js';
import { forge } from '../support/record.js';
import { useServer } from '../support/server.js';

// In canonical order.
const details = { date: '2012-10-20', names: ['李白', null], place: null, title: 'Día "1" \\ 🎲' };
const asLines = (archives) => scratchFile(archives.map((archive) => JSON.stringify(archive)).join('\n'));

/** A copy of `value` for each way of changing one of its leaves, or dropping one of its members. */
function mutations(value) {
  if (typeof value === 'string') return [(value[0] === '1' ? '2' : '1') + value.slice(1)];
  if (typeof value !== 'object' || value === null) return [value === null ? '2012-10-21' : value + 1];
  const entries = Object.entries(value);
  const rebuilt = (changed) =>
    Array.isArray(value) ? changed.map(([, item]) => item) : Object.fromEntries(changed);
  return entries.flatMap(([name, item], index) => {
    const replaced = (...members) =>
      rebuilt([...entries.slice(0, index), ...members, ...entries.slice(index + 1)]);
    return [replaced(), ...mutations(item).map((mutant) => replaced([name, mutant]))];
  });
}

describe('a signed archive', () => {
  const server = useServer();
  let key, ana, game, archive, renamed;
  before(async () => {
    ({ public_key: key } = await server.api.get('/v1/server'));
    ana = await server.player('Doña Ana');
    const started = await soloGame(ana, { ruleset: 'doze-canes', details });
    game = await play(ana, started, { until: ({ version }) => version > 6 });
    await ana.post(at(game, '/abandon'));
    archive = await ana.get(at(game, '/export'));
    renamed = { ...archive, names: { [ana.id]: 'Beto' } };
  });

  it('has the signature that the manual specifies', () => {
    const { names, events, signature } = archive;
    const x = Buffer.from(key, 'hex').toString('base64url');
    const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    const text = JSON.stringify({ details, head: events.at(-1).hash, names });
    assert.equal(signature.key, key);
    assert.ok(verify(null, Buffer.from(text), publicKey, Buffer.from(signature.value, 'hex')));
  });

  it('fails --key after any change, even with its chain made good', async () => {
    const mutants = [
      ...mutations(archive),
      forge(archive, (events) => (events.at(-1).at = '2100-01-01T00:00:00.000Z')),
    ];
    const { stdout } = await tablas(['verify', '--json', '--key', key, asLines([archive, ...mutants])], {
      status: 1,
    });
    const [genuine, ...reports] = jsonLines(stdout);
    assertFields(genuine, { ok: true, signature: 'ok', signed_by: key });
    assert.equal(reports.length, mutants.length);
    assert.deepEqual(
      mutants.filter((_, index) => reports[index].ok),
      [],
    );
  });

  it('is told apart in words from one that is renamed or unsigned, all of which pass', async () => {
    const { stdout } = await tablas(['verify', asLines([archive, renamed, without(archive, 'signature')])]);
    assert.match(stdout, new RegExp(`Signed by the key ${key}.*does NOT hold.*only labels`, 's'));
  });

  it('keeps its signature through an import whether or not that holds, and is not signed anew', async () => {
    const db = scratchPath('elsewhere.db');
    const { stderr } = await tablas(['import', '--db', db, asLines([renamed, archive])]);
    assert.match(stderr, /archive 1: Its signature does not hold/);
    const { stdout } = await tablas(['export', '--db', db]);
    assert.deepEqual(jsonLines(stdout), [renamed, archive]);
  });

  it('is signed with the new key once the old one is replaced', async () => {
    await server.stop();
    const newKey = (await tablas(['key', '--db', server.db, '--replace'])).stdout.trim();
    await tablas(['verify', '--key', newKey, '--db', server.db]);
    const { stdout } = await tablas(['verify', '--key', newKey, asLines([archive])], { status: 1 });
    assert.match(stdout, /another key/);
  });
});
