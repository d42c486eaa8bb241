import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, Client, invalid, refused } from '../support/client.js';
import { movableClock } from '../support/clock.js';
import { gaugeBecomes } from '../support/gauges.js';
import { SITE, codeIn, emailFlags, startMailbox } from '../support/mailbox.js';
import { gameOf } from '../support/play.js';
import { run, scratchPath, sql, tablas } from '../support/program.js';
import { startServer } from '../support/server.js';

const ADDRESS = 'ana@example.test';

async function start(t, options) {
  const [mailbox, clock] = [await startMailbox(t), movableClock()];
  const server = await startServer(t, { flags: emailFlags(mailbox.port), env: clock.env, ...options });
  async function wait(seconds) {
    await server.stop();
    clock.set(seconds);
    await gaugeBecomes(await server.start(), 'emails_waiting', 0);
  }
  return { mailbox, server, wait, ana: await server.player('Ana <b>') };
}

describe('e-mail', { concurrency: 3 }, () => {
  it('goes to an address only once that is confirmed, and the address that it replaces is told', async (t) => {
    const { mailbox, server, ana } = await start(t);
    for (const address of ['ana', 'a@b.test\r\nBcc: c@d.test', 'a b@c.test'])
      await invalid(ana.put('/v1/me/email', { address }), 'address');
    assertFields(await ana.put('/v1/me/email', { address: ` ${ADDRESS} ` }), {
      address: ADDRESS,
      confirmed: false,
    });
    const message = await mailbox.next(ADDRESS);
    assert.doesNotMatch(message.text, /Ana/);
    await server.api.post('/v1/email/recover', { address: ADDRESS });
    const confirm = () => server.api.post('/v1/email/confirm', { code: codeIn(message, 'confirm') });
    await confirm();
    await refused(confirm(), 'not_found');
    await mailbox.confirm(ana, 'new@example.test');
    assert.match((await mailbox.next(ADDRESS)).headers.subject, /replaced/);
    assertFields((await ana.get('/v1/me')).email, { address: 'new@example.test', confirmed: true });
    await ana.delete('/v1/me');
    assert.deepEqual(await sql(server.db, 'SELECT 1 FROM emails'), []);
  });

  it("is in the player's language", async (t) => {
    const { mailbox, server, wait, ana } = await start(t);
    await mailbox.confirm(ana, ADDRESS);
    await ana.patch('/v1/me', { language: 'es' });
    await gameOf([ana, await server.player('Inés')], { first_seat: 0 });
    await wait(901);
    const { headers, text } = await mailbox.next(ADDRESS);
    assert.equal(headers.subject, 'Te toca: Seys Dos y As con Inés');
    assert.doesNotMatch(text, /\b(your|the|you)\b/i);
  });

  it("has all that waits in one message, with names in any script, but no stranger's challenge", async (t) => {
    const { mailbox, server, wait, ana } = await start(t);
    const name = '李小龍 Łucja 🎲 =?x?= مرحبا Ελληνικά';
    const [friend, stranger] = await server.players(name, 'Spam');
    await mailbox.confirm(ana, ADDRESS);
    await stranger.post('/v1/games', { ruleset: 'doblet', seats: ['me', `player:${ana.id}`] });
    const waitsForAna = () => gameOf([ana, friend], { first_seat: 0 });
    await waitsForAna();
    await wait(901);
    assert.equal((await mailbox.next(ADDRESS)).headers.subject, `Your turn: Seys Dos y As with ${name}`);

    const games = [await waitsForAna(), await waitsForAna()];
    await wait(1802);
    const { text, headers } = await mailbox.next(ADDRESS);
    for (const { id } of games) assert.ok(text.includes(`${name}\r\n${SITE}/games/${id}`), text);
    assert.equal(headers['list-unsubscribe-post'], 'List-Unsubscribe=One-Click');
    const path = headers['list-unsubscribe'].slice(1 + SITE.length, -1);
    assert.equal((await server.api.send('GET', path)).status, 303);
    assert.notDeepEqual((await ana.get('/v1/me')).notices.email, []);
    await server.api.post(path, 'List-Unsubscribe=One-Click');
    assert.deepEqual((await ana.get('/v1/me')).notices.email, []);
    assert.equal(mailbox.to(ADDRESS).length, 3);
  });

  it('lets a player back in for an hour, and asks about an address that a revoked token gave', async (t) => {
    const { mailbox, server, wait, ana } = await start(t);
    await mailbox.confirm(ana, ADDRESS);
    const recover = (address) => server.api.send('POST', '/v1/email/recover', { body: { address } });
    for (const address of ['other@example.test', ADDRESS.toUpperCase()])
      assertFields(await recover(address), { status: 202, text: '' });
    const code = codeIn(await mailbox.next(ADDRESS), 'link');
    await wait(3000);
    const found = new Client(server, await server.api.post('/v1/tokens', { code }));
    await found.delete('/v1/me/tokens');
    await refused(ana.get('/v1/me'), 'unauthorized');
    assert.equal((await found.get('/v1/me')).email.in_doubt, true);
    assertFields(await found.put('/v1/me/email', { address: ADDRESS }), { confirmed: true, in_doubt: false });
    assert.deepEqual(mailbox.to('other@example.test'), []);
  });

  it('is limited for each mailbox, however it is spelt and whoever asks', async (t) => {
    const { server } = await start(t, { rateLimit: true });
    const give = async (n) =>
      (await server.player()).put('/v1/me/email', { address: `A.na+${n}@example.test` });
    for (let n = 0; n < 5; n++) await give(n);
    await refused(give(5), 'rate_limited');
  });

  it('is refused on a server that is not set up for it', async (t) => {
    const server = await startServer(t);
    await refused((await server.player()).put('/v1/me/email', { address: ADDRESS }), 'forbidden');
    const { stderr } = await tablas(['serve', '--smtp-url', 'smtp://127.0.0.1:1'], { status: 2 });
    assert.match(stderr, /needs --mail-from, and --url/);
  });

  it('sends a password only over TLS, and shows the operator why a test failed', async (t) => {
    const tls = [scratchPath('certificate.pem'), scratchPath('key.pem')];
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail -addext subjectAltName=IP:127.0.0.1';
    await run('openssl', [...request.split(' '), '-out', tls[0], '-keyout', tls[1]]);
    const [plain, secure] = [await startMailbox(t), await startMailbox(t, tls)];
    const env = { TABLAS_ADMIN_TOKEN: 'the token of the operator' };
    async function test(flags, address, status) {
      const server = await startServer(t, { flags, env });
      const { text } = await tablas(['admin', 'test-email', address, '--url', server.url], { env, status });
      await server.stop();
      assert.doesNotMatch(server.log, /s3cret|example\.test/);
      return text;
    }
    const [login, trust] = ['tablas:s3cret%40@', ['--smtp-ca', tls[0]]];
    assert.match(await test(emailFlags(plain.port, login), ADDRESS, 1), /SSL/);
    assert.match(await test(emailFlags(secure.port, login), ADDRESS, 1), /certificate/);
    assert.match(await test([...emailFlags(secure.port, 'tablas:wrong@'), ...trust], ADDRESS, 1), /535/);
    assert.match(await test(emailFlags(plain.port), 'nobody@example.test', 1), /550 No such user here/);
    await test([...emailFlags(secure.port, login), ...trust], ADDRESS, 0);
    assert.match((await secure.next(ADDRESS)).headers.subject, /test/);
    assert.deepEqual(plain.to(ADDRESS), []);
  });
});
