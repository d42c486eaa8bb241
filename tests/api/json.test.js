import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { at, soloGame } from '../support/play.js';
import { useServer } from '../support/server.js';

const nameInBytes = (...bytes) =>
  Buffer.concat([Buffer.from('{"name":"a'), Buffer.from(bytes), Buffer.from('"}')]);

const MALFORMED = {
  'text after the value': '{"name":"Ana"} x',
  'a second value': '{"name":"Ana"}{}',
  'a zero byte after the value': '{"name":"Ana"}\0x',
  'a cut-off value': '{"name":"An',
  'a trailing comma': '{"name":"Ana",}',
  'a form': 'name=Ana',
  'an array': '["Ana"]',
  'a bare string': '"Ana"',
  'an escaped zero in a string': '{"name":"Ana\\u0000 the Cheat"}',
  'an escaped zero in a key': '{"name\\u0000x":"Ana"}',
  'an escape that is not hexadecimal': '{"name":"Ana\\uZZZZ the Cheat"}',
  'half a surrogate pair': '{"name":"\\ud83c"}',
  'a raw newline in a string': '{"name":"A\nna"}',
  'a number with a leading zero': '{"name":01}',
  'Latin-1': nameInBytes(0xf1),
  'an overlong UTF-8 sequence': nameInBytes(0xc0, 0xaf),
  'a surrogate in UTF-8': nameInBytes(0xed, 0xa0, 0x80),
  'a code point beyond Unicode': nameInBytes(0xf4, 0x90, 0x80, 0x80),
  'nesting 900 deep': `{"name":${'['.repeat(900)}${']'.repeat(900)}}`,
  'nesting 30,000 deep': `{"name":${'['.repeat(30000)}`,
};

describe('a request body', () => {
  const server = useServer();
  const register = (body, headers) => server.api.post('/v1/players', body, headers);
  let ana;
  before(async () => (ana = await server.player()));

  for (const [what, body] of Object.entries(MALFORMED)) {
    it(`is malformed with ${what}`, () => refused(register(body), 'malformed_json'));
  }

  it('is read as JSON under any content type', async () => {
    for (const type of [
      'application/x-www-form-urlencoded',
      'text/plain',
      'multipart/form-data; boundary=x',
    ]) {
      assertFields(await register('{"name":"A&b=c+d"}', { 'content-type': type }), { name: 'A&b=c+d' });
    }
  });

  it('may start with a byte-order mark', async () => {
    assertFields(await register('\ufeff {"name":"Ana"}\r\n'), { name: 'Ana' });
  });

  it('may hold escapes, and brackets that are only text', async () => {
    assertFields(await register('{"name":"\\u00f1\\ud83c\\udfb2\\\\u0000"}'), { name: 'ñ🎲\\u0000' });
    assertFields(await register({ name: '['.repeat(40) }), { name: '['.repeat(40) });
  });

  it('may be empty, and a null is an absent field', async () => {
    const defaults = { ruleset: 'four-seasons', visibility: 'public', turn_seconds: null };
    assertFields(await ana.post('/v1/games'), defaults);
    const nulls = {
      ruleset: null,
      options: null,
      seats: null,
      visibility: null,
      position: null,
      entropy: null,
    };
    assertFields(await ana.post('/v1/games', nulls), defaults);
    const { options } = await ana.post('/v1/games', { options: { odd_stack: null } });
    assert.equal(options.odd_stack, 'all');
    await invalid(register(''), 'name');
    await invalid(register({ name: null }), 'name');
  });

  it('may fill 64 KiB and no more, whole or in chunks', async () => {
    for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
      assertFields(await register('{"name":"Ana"}'.padEnd(65536), headers), { name: 'Ana' });
      await refused(register('{"name":"Ana"}'.padEnd(65537), headers), 'too_large');
    }
  });

  it('is refused by name for a field given twice, at any depth', async () => {
    await invalid(register('{"name":"Ana","name":"Beto"}'), 'name');
    await invalid(register('{"name":"Ana","n\\u0061me":"Beto"}'), 'name');
    await invalid(ana.post('/v1/games', '{"options":{"opening":"all","opening":"own"}}'), 'options.opening');
    const game = await soloGame(ana);
    await invalid(ana.post(at(game, '/moves'), '{"moves":[{"from":0,"die":1,"die":2}]}'), 'moves[0].die');
  });

  it('has field names that are case-sensitive', async () => {
    await invalid(ana.post('/v1/games', { Ruleset: 'el-mundo' }), 'Ruleset');
  });

  it('takes only a whole number in range for an integer', async () => {
    for (const value of ['1.5', '"5"', '4294967297', '-1', '1e400', 'true', '[5]', '{}']) {
      await invalid(ana.post('/v1/games', `{"turn_seconds":${value}}`), 'turn_seconds');
    }
    assertFields(await ana.post('/v1/games', '{"turn_seconds":6.0e2}'), { turn_seconds: 600 });
  });

  it('gets valid JSON back however odd the unknown field', async () => {
    await invalid(register({ name: 'Ana', '"\\</script>': 1 }), '"\\</script>');
    await refused(register({ name: 'Ana', 'two\nlines': 1 }), 'invalid_field');
    for (const padding of ['', 'a', 'aa']) {
      await refused(register({ name: 'Ana', [padding + '龍'.repeat(400)]: 1 }), 'invalid_field');
    }
  });
});

describe('a query', () => {
  const server = useServer();

  it('is refused by name for a repeated, empty or mistyped parameter', async () => {
    const queries = [
      'limit=1&limit=2',
      'limit=',
      'limit',
      'limit=ten',
      'limit=1.5',
      'limit=5x',
      'limit=5%00',
    ];
    for (const query of [...queries, 'limit=0', 'limit=201', 'limit=-1', 'limit=18446744073709551617']) {
      await invalid(server.api.get(`/v1/games?${query}`), 'limit');
    }
    await invalid(server.api.get('/v1/games?open=maybe'), 'open');
    await invalid(server.api.get('/v1/games?cursor=%3F%3F'), 'cursor');
  });

  it('is decoded, and gets valid JSON back even when it is not UTF-8', async () => {
    assertFields(await server.api.get('/v1/games?ruleset=el%2Dmundo'), { games: [] });
    await refused(server.api.get('/v1/games?%ff%fe=1'), 'invalid_field');
    await invalid(server.api.get('/v1/games?ruleset=%ff'), 'ruleset');
  });
});
