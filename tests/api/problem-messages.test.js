// A problem's `message_id` and `args` are enough to word it, as a frontend in another language would.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { templates } from '../../scripts/catalogues.js';
import { Client } from '../support/client.js';
import { at, gameOf, soloGame } from '../support/play.js';
import { useServer } from '../support/server.js';

/** From each id to its sentence, and then its plural if it has one. */
const CATALOGUE = new Map(templates('server').map(({ id, english }) => [id, english]));

function inWords({ message_id, args }) {
  assert.ok(CATALOGUE.has(message_id), `${message_id} is not in the catalogue`);
  const sentence = CATALOGUE.get(message_id).at(args.count === 1 ? 0 : -1);
  return sentence.replace(/\{(\w+)\}/g, (_, name) => {
    assert.ok(name in args, `${message_id} came without ${name}`);
    return typeof args[name] === 'object' ? inWords(args[name]) : args[name];
  });
}

describe('a problem', () => {
  const server = useServer();

  it("has as its detail the catalogue's sentence, filled with its args", async () => {
    const [ana, beto] = [await server.player(), await server.player()];
    const [solo, shared] = [await soloGame(ana), await gameOf([ana, beto])];
    const archive = (await ana.send('GET', at(solo, '/export'))).text;
    const refusals = [
      [server.api, 'GET', '/v1/nowhere'],
      [server.api, 'GET', '/v1/me'],
      [new Client(server, { token: 'wrong' }), 'GET', '/v1/me'],
      [ana, 'PUT', '/v1/games'],
      [ana, 'GET', '/v1/games/none'],
      [ana, 'GET', '/v1/rulesets/none'],
      [ana, 'GET', '/v1/games?limit=0'],
      [ana, 'GET', '/v1/games?cursor=x'],
      [ana, 'GET', '/v1/games?status=asleep'],
      [ana, 'GET', at(solo, '?at=9999')],
      [ana, 'GET', at(shared, '/hint')],
      [beto, 'GET', at(shared, '/invite')],
      [ana, 'POST', '/v1/games', '{"seats":'],
      [ana, 'POST', '/v1/games', '[]'],
      [ana, 'POST', '/v1/games', { '{field} é': 1 }],
      [ana, 'POST', '/v1/games', { autoplay: 'yes' }],
      [ana, 'POST', '/v1/games', { seats: ['me'] }],
      [ana, 'POST', at(solo, '/moves'), { moves: [{ from: 1, die: 99 }] }],
      [ana, 'POST', at(solo, '/roll'), { expected_version: 9999 }],
      [beto, 'POST', at(solo, '/roll')],
      [ana, 'POST', at(solo, '/cancel')],
      [ana, 'POST', '/v1/games/import', archive],
      [ana, 'POST', '/v1/games/import', archive.slice(0, archive.length / 2)],
      [ana, 'POST', '/v1/games/import?format=text', 'Not a score sheet'],
    ];
    const problems = [];
    for (const [client, method, path, body] of refusals) {
      const { status, body: problem } = await client.send(method, path, { body });
      assert.ok(status >= 400, `${method} ${path} was not refused`);
      assert.equal(inWords(problem), problem.detail);
      if (problem.code === 'invalid_field') assert.equal(problem.args.field, problem.field);
      problems.push(problem);
    }
    assert.ok(new Set(problems.map((problem) => problem.message_id)).size >= 20);
    assert.ok(problems.some((problem) => problem.args.cause?.message_id));
  });
});
