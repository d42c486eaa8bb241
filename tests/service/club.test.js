// A server that keeps strangers out, and the secrets that it is given.
import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { describe, it } from 'node:test';
import { assertFields, Client, refused } from '../support/client.js';
import { at, soloGame, times } from '../support/play.js';
import { scratchFile, scratchPath, tablas } from '../support/program.js';
import { startWithReceiver, WEBHOOK_SECRET } from '../support/receiver.js';
import { startServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

const CODE = 'el año 1283';
const TOKEN = 'the keeper of the club';
const register = async (server, code) =>
  new Client(server, await server.api.post('/v1/players', { name: 'Ana', code }));

describe("a club's server", { concurrency: true }, () => {
  it('is open unless it is told otherwise', async (t) => {
    const server = await startServer(t);
    const { version } = await server.api.get('/healthz');
    const public_key = (await tablas(['key', '--db', server.db])).stdout.match(/[0-9a-f]{64}/)[0];
    assertFields(await server.api.get('/v1/server'), {
      version,
      public_key,
      signup: 'open',
      private: false,
      email: false,
    });
    await register(server, 'a code that nobody asked for');
  });

  it('registers only those with the code, lets anyone watch, and stops a guesser', async (t) => {
    const server = await startServer(t, { flags: ['--signup-code', CODE], rateLimit: true });
    assertFields(await server.api.get('/v1/server'), { signup: 'code', private: false });
    for (const code of [undefined, '', 'el año', `${CODE}0`, 'x'.repeat(900)])
      await refused(register(server, code), 'forbidden');
    await server.api.get(at(await soloGame(await register(server, ` ${CODE}\n`))));
    await Promise.allSettled(times(40, () => register(server, 'guess')));
    await refused(register(server, CODE), 'rate_limited');
  });

  it('when private, shows a game to members alone, and only while their token stands', async (t) => {
    const server = await startServer(t, { env: { TABLAS_PRIVATE: '1', TABLAS_SIGNUP_CODE: CODE } });
    assertFields(await server.api.get('/v1/server'), { signup: 'code', private: true });
    const [ana, beto] = [await register(server, CODE), await register(server, CODE)];
    const game = await soloGame(ana);
    const { etag } = (await beto.send('GET', at(game))).headers;
    assert.match(
      (await refused(server.api.get(at(game), { 'if-none-match': etag }), 'unauthorized')).detail,
      /private/,
    );

    const stream = await openStream(beto, game);
    await stream.reach(game.version);
    await beto.delete('/v1/me');
    await ana.post(at(game, '/roll'));
    await stream.end();
    assert.equal(stream.events.length, game.version);
  });

  it('reads its secrets from files, as people save them', async (t) => {
    const { receiver, server } = await startWithReceiver(t, [
      ...['--admin-token-file', scratchFile(Buffer.from(`\ufeff${TOKEN}\r\n`, 'utf16le'))],
      ...['--signup-code-file', scratchFile(`\ufeff ${CODE} \r\n\r\n`)],
      ...['--webhook-secret-file', scratchFile(`${WEBHOOK_SECRET}\n`)],
    ]);
    await soloGame(await register(server, CODE));
    await receiver.next('game.turn');
    const env = { TABLAS_URL: server.url, TABLAS_ADMIN_TOKEN_FILE: scratchFile(TOKEN) };
    assert.match((await tablas(['admin', 'players'], { env })).stdout, /Ana/);
  });

  it('does not start on a setting that would leave it open, and repeats no secret', async () => {
    const serve = ['serve', '--db', scratchPath('tablas.db'), '--listen', '127.0.0.1:0'];
    for (const [flags, message] of [
      [['--private'], /--private needs --signup-code/],
      [['--admin-token', 'the keeper'], /--admin-token must be at least 16/],
      [['--admin-token', TOKEN, '--signup-code', TOKEN], /must differ/],
      [
        ['--admin-token-file', scratchFile(`${TOKEN}\n${TOKEN}\n`)],
        /text in --admin-token-file must be .* one line/,
      ],
      [['--admin-token', TOKEN, '--admin-token-file', scratchFile(TOKEN)], /not both/],
      [['--signup-code', ' '], /--signup-code must be/],
      [['--signup-code-file', scratchFile('\ufeff\n')], /--signup-code-file names\. It is empty/],
      [['--signup-code-file', scratchPath('missing')], /No such file/],
      [['--signup-code-file', dirname(scratchPath('x'))], /Is a directory/],
      [['--signup-code-file', scratchFile(Buffer.from(CODE, 'latin1'))], /not text in UTF-8/],
      [['--webhook-events', 'game.message,game.won'], /--webhook-events must be any of game\.declined/],
    ]) {
      const { stderr } = await tablas([...serve, ...flags], { status: 2, seconds: 20 });
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /the keeper/);
    }
  });
});
