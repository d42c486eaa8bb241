import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { assertFields, refused } from '../support/client.js';
import { useServer } from '../support/server.js';

const BROWSER = { accept: 'text/html,*/*;q=0.8' };

describe('the web client’s addresses', () => {
  const server = useServer();

  async function ask(path, headers) {
    const response = await server.api.open('GET', path, { headers });
    return { status: response.statusCode, ...response.headers, body: await buffer(response) };
  }

  /** Where a browser would look for the script of the page at `path`, under a proxy's sub-path. */
  async function scriptOf(path) {
    const [, source] = String((await ask(path, BROWSER)).body).match(/<script[^>]* src="(.+?)"/);
    return new URL(source, `http://proxy.test/tablas${path}`).pathname.replace('/tablas', '');
  }

  it('lead to the same files from any depth, and include a favicon', async () => {
    const script = await scriptOf('/');
    for (const path of ['/games/x', '/games/x/', '/no/such/page/here?a=/b'])
      assert.equal(await scriptOf(path), script);
    assertFields(await ask('/games/x/'), { status: 200 });
    assertFields(await ask('/favicon.ico'), { status: 200, 'content-type': 'image/x-icon' });
  });

  it('give a browser a page for an unknown one, and a program a problem', async () => {
    assertFields(await ask('/nowhere', BROWSER), { status: 404, 'content-type': 'text/html; charset=utf-8' });
    await refused(server.api.get('/nowhere'), 'not_found');
    await refused(server.api.get('/v1/nowhere', BROWSER), 'not_found');
    await refused(server.api.post('/nowhere', {}, BROWSER), 'not_found');
  });

  it('give files compressed where that is accepted, to keep only if they are of this edition', async () => {
    const script = await scriptOf('/');
    const plain = await ask(script, { 'accept-encoding': 'br, gzip; q=0' });
    const packed = await ask(script, { 'accept-encoding': 'gzip, br;q=0' });
    assert.deepEqual(gunzipSync(packed.body), plain.body);
    assert.notEqual(packed.etag, plain.etag);
    assertFields(packed, {
      'content-encoding': 'gzip',
      vary: 'Accept-Encoding',
      'cache-control': 'max-age=31536000, immutable',
    });
    for (const path of ['/web/main.js', '/web-earlier/main.js'])
      assertFields(await ask(path), { body: plain.body, 'cache-control': 'no-cache' });
    assertFields(await ask('/web/main.js.gz'), { status: 404 });
  });

  it('give the rulesets and layouts compressed too', async () => {
    for (const path of ['/v1/rulesets', '/v1/rulesets/laquet/layout']) {
      const [plain, packed] = [await ask(path), await ask(path, { 'accept-encoding': 'gzip' })];
      assert.deepEqual(gunzipSync(packed.body), plain.body);
      assertFields(packed, { 'content-encoding': 'gzip', vary: 'Accept-Encoding' });
      assertFields(await ask(path, { 'accept-encoding': 'gzip', 'if-none-match': packed.etag }), {
        status: 304,
      });
    }
  });

  it('give one script and one style sheet, whose source maps name no folder of the build', async () => {
    const page = String((await ask('/', BROWSER)).body);
    assert.deepEqual(page.match(/\w+\.(js|css)(?=")/g), ['main.css', 'main.js']);
    for (const [bundle, source] of [
      ['main.js', 'src/ui/render.js'],
      ['main.css', 'src/styles/board.css'],
    ]) {
      const [, name] = String((await ask(`/web/${bundle}`)).body).match(/sourceMappingURL=(\S+)/);
      const { sources, sourcesContent } = JSON.parse((await ask(`/web/${name}`)).body);
      assert.ok(sourcesContent[sources.indexOf(source)].length > 0);
      assert.deepEqual(
        sources.filter((path) => !path.startsWith('src/')),
        [],
      );
    }
  });
});
