import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { RULESETS, at, botGame, soloGame } from '../support/play.js';
import { dataPath, readData, scratchFile } from '../support/program.js';
import { forge } from '../support/record.js';
import { assertBoardMatches, gameOn, pageOf, press, sees, useSite } from './visitor.js';

const sample = readData('sample-game.json');

async function openArchive(page, path) {
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Open an archive file');
  await (await chooser).setFiles(path);
}

describe('replay and checking in the browser', () => {
  const { server, visit } = useSite();
  const importSample = async () => (await server.player()).post('/v1/games/import', sample);
  const assertShowsEvent = async (page, game, seq) =>
    assertBoardMatches(page, await server.api.get(at(game, `?at=${seq}`)));

  it('opens an archive, steps, scrubs and plays through it, and gives it back unchanged', async (t) => {
    const page = await visit(t, '/');
    await openArchive(page, dataPath('sample-game.json'));
    const game = await gameOn(page);
    await sees(page, 'Autumn wins');
    await sees(page, 'Doña Violante');

    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('ArrowLeft');
    await assertShowsEvent(page, game, 436);
    await page.getByRole('slider').fill('200');
    await assertShowsEvent(page, game, 200);
    await page.getByRole('list', { name: 'Moves' }).getByText('Winter enters on 1.').first().click();
    await page.keyboard.press('ArrowRight');
    await assertShowsEvent(page, game, 9);
    await page.getByRole('slider').fill('430');
    await press(page, 'Play');
    await page.getByRole('region', { name: 'Result' }).waitFor();

    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download archive' }).click();
    assert.deepEqual((await json(await (await download).createReadStream())).events, sample.events);
  });

  it('links to one moment', async (t) => {
    const game = await importSample();
    const page = await visit(t, pageOf(game));
    await page.getByRole('slider').fill('123');
    await press(page, 'Link to this moment');
    const other = await visit(t, await page.getByRole('dialog').getByRole('textbox').inputValue());
    await assertShowsEvent(other, game, 123);
  });

  it('redraws a whole game of each ruleset from its events, and finds its dice honest', async (t) => {
    const page = await visit(t, '/');
    for (const ruleset of RULESETS) {
      const game = await botGame(await server.player(), { ruleset });
      await page.goto(pageOf(game));
      await assertBoardMatches(page, game);
      await press(page.getByRole('region', { name: 'More' }), 'Check this game');
      await sees(
        page,
        `All ${game.version.toLocaleString('en')} events form an unbroken chain, and the secret`,
      );
    }
  });

  it('catches a tampered archive by itself, even one whose hashes were made good', async (t) => {
    const edited = structuredClone(sample);
    edited.events[7].to = 2;
    const forgeries = [
      [edited, 'event 8 does not match its hash'],
      [{ ...sample, events: sample.events.filter(({ seq }) => seq !== 50) }, 'event 50 is missing'],
      [
        forge(sample, (events) => (events[6].dice = [7, 7])),
        'event 7 shows 7 and 7 where the secret gives 7 and 5',
      ],
      [forge(sample, (events) => (events[5].opening[0][2] = 1)), 'event 6 shows 5, 5, 1 and 5'],
      [forge(sample, (events) => (events.at(-1).secret = 'ab'.repeat(32))), 'not the one promised'],
      [forge(sample, (events) => (events.at(-1).secret = null)), 'withheld'],
    ];
    const page = await visit(t, '/');
    for (const [archive, finding] of forgeries) {
      await openArchive(page, scratchFile(archive));
      await sees(page, finding);
      await press(page, 'Close');
    }
    assert.ok(!page.urls.some((url) => url.endsWith('/import')));
  });

  it('passes on what the server finds wrong with an archive', async (t) => {
    const player = await server.player();
    const page = await visit(t, '/', { player });
    for (const content of [forge(sample, (events) => (events[7].to = 2)), '<html>Bad gateway</html>']) {
      await openArchive(page, scratchFile(content));
      await sees(page, (await player.send('POST', '/v1/games/import', { body: content })).body.detail);
      await press(page, 'Close');
    }
  });

  it('catches a log that was altered on its way from the server', async (t) => {
    const game = await importSample();
    const page = await visit(t, '/');
    const { events } = forge(sample, (forged) => (forged[9].dice = [6, 2]));
    await page.route('**/events?*', (route) =>
      route.fulfill({ json: { events, version: events.length, more: false } }),
    );
    await page.goto(pageOf(game));
    await press(page, 'Check this game');
    await sees(page, 'This record cannot be trusted: event 10 shows 6 and 2');
  });

  it('claims no more than it could check', async (t) => {
    const player = await server.player();
    const page = await visit(t, pageOf(await soloGame(player)));
    await press(page, 'Check this game');
    await sees(page, 'the dice can be checked once the game has ended');

    await page.addInitScript(() => delete Crypto.prototype.subtle);
    await page.reload();
    await press(page, 'Check this game');
    await sees(page, 'only over HTTPS or on localhost');
  });
});
