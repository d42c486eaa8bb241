import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { root } from '../support/program.js';
import { press, sees, useSite } from './browser.js';

const IDS_FOR_PLAYERS = readFileSync(join(root, 'web/api/refusals.js'), 'utf8')
  .match(/IDS_FOR_PLAYERS = \[([^\]]*)/)[1]
  .match(/\w+/g);

/** From each id to the names of its places. */
function catalogue(folder) {
  const path = join(root, 'messages', folder);
  const text = readdirSync(path)
    .map((name) => readFileSync(join(path, name), 'utf8'))
    .join('\n');
  const entries = [...text.matchAll(/^msgctxt "(.*)"\n([^]*?)^msgstr/gm)];
  return new Map(entries.map(([, id, forms]) => [id, forms.replaceAll('"\n"', '').match(/\{\w+\}/g) ?? []]));
}

describe('a refusal in a player’s words', () => {
  const { server, visit } = useSite();

  it('goes only by ids and arguments that the server has', () => {
    const sentences = catalogue('server');
    assert.deepEqual(
      IDS_FOR_PLAYERS.filter((id) => !sentences.has(id)),
      [],
    );
    const reworded = [...catalogue('web')].filter(([id]) => id.startsWith('refused_'));
    assert.ok(reworded.length > 0);
    for (const [id, places] of reworded) {
      const given =
        sentences.get(id.slice('refused_'.length)) ?? sentences.get(id.match(/^refused_(.*)_in_/)?.[1]);
      assert.ok(given && places.every((place) => given.includes(place)), id);
    }
  });

  it('is chosen by its id, then by its code, whatever its detail says', async (t) => {
    const player = await server.player('Ana');
    const page = await visit(t, '/', { player });
    await press(page, 'Your player: Ana');
    await page.getByRole('dialog').getByLabel('Your name').fill(' ');
    for (const [changes, sentence] of [
      [{}, 'Your name must be a text of 1 to 40 characters, not all blank.'],
      [{ message_id: 'from_a_newer_server' }, 'The server does not accept those settings.'],
      [{ message_id: 'from_a_newer_server', code: 'newer_too' }, 'The server could not do that (error 422).'],
    ]) {
      await page.route('**/v1/me', async (route) => {
        if (route.request().method() !== 'PATCH') return route.continue();
        const response = await route.fetch();
        await route.fulfill({
          response,
          json: { ...(await response.json()), detail: 'Otra lengua.', ...changes },
        });
      });
      await press(page, 'Rename');
      await sees(page, sentence);
    }
  });

  it('tells of a nearly full disk, rather than waiting as if offline', async (t) => {
    const page = await visit(t, '/', { player: await server.player() });
    const json = { code: 'unavailable', message_id: 'disk_nearly_full', args: {} };
    await page.route('**/v1/games', (route) => route.fulfill({ status: 503, json }));
    await press(page, 'Play Four Seasons against bots');
    await sees(page, 'This server is short of space');
  });
});
