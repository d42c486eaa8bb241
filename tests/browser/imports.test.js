import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at, gameOf } from '../support/play.js';
import { scratchFile } from '../support/program.js';
import { useServer } from '../support/server.js';
import { PHONE, gameOn, openArchive, pageOf, press, sees, seesNo, useSite } from './browser.js';

/** A short game that was played on `server`, and its signed archive. */
async function playedOn(server) {
  const [ana, ben] = await server.players('Ana', 'Ben');
  const game = await gameOf([ana, ben], { details: { title: 'Cup', place: 'Toledo' } });
  await ben.post(at(game, '/resign'));
  return { game, ana, archive: await ana.get(at(game, '/export')) };
}

const retitled = (archive, title) => ({ ...archive, details: { ...archive.details, title } });
const dialogText = (page) => page.getByRole('dialog').innerText();

describe('what a check vouches for', () => {
  const { server, visit } = useSite();
  const elsewhere = useServer();

  async function seesKeyOf(page, signer) {
    const { public_key } = await signer.api.get('/v1/server');
    await sees(page, `key begins with ${public_key.slice(0, 16).match(/.{4}/g).join(' ')}.`);
  }

  it('says that an edited file’s signature failed, and what differs from the stored game', async (t) => {
    const { game, ana, archive } = await playedOn(server);
    const page = await visit(t, '/archive', PHONE);
    const names = { ...archive.names, [ana.id]: '<b>Eve</b>' };
    await openArchive(page, scratchFile({ ...retitled(archive, 'Final'), names }));
    await sees(page, 'This file’s signature failed');
    const said = await dialogText(page);
    assert.match(said, /The title differs\s+In this file\s+Final\s+In the stored game\s+Cup/);
    assert.match(
      said,
      /The names differ\s+In this file\s+.*<b>Eve<\/b>.*\s+In the stored game\s+Ana and Ben/,
    );
    assert.doesNotMatch(said, /place differs|signed it/);
    await press(page, 'Open the stored game');
    assert.equal((await gameOn(page)).id, game.id);
  });

  it('does not call a real file forged because a player has since been renamed', async (t) => {
    const { ana, archive } = await playedOn(server);
    await ana.patch('/v1/me', { name: 'Anita' });
    const page = await visit(t, '/archive');
    await openArchive(page, scratchFile(archive));
    for (const text of ['This server signed it', 'The names differ', 'Anita and Ben']) await sees(page, text);
    await seesKeyOf(page, server);
    assert.doesNotMatch(await dialogText(page), /failed/);
  });

  it('never shows a failed signature as none, and then opens the real file as signed by another server', async (t) => {
    const { archive } = await playedOn(elsewhere);
    const page = await visit(t, '/archive', PHONE);
    await openArchive(page, scratchFile(retitled(archive, 'Forged')));
    await sees(page, 'This file’s signature failed');
    await press(page, 'Open it anyway');
    const forged = await gameOn(page);
    await press(page, 'Check this game');
    await sees(page, 'Its signature failed');

    await page.goto('/archive');
    await openArchive(page, scratchFile(archive));
    assert.notEqual((await gameOn(page)).id, forged.id);
    await press(page, 'Check this game');
    await sees(page, 'Another server signed it');
    await seesKeyOf(page, elsewhere);
  });

  it('says who typed a sheet, and that nothing vouches for its throws or names', async (t) => {
    const typist = await server.player('Tomás');
    const sheet = 'Four Seasons\nSpring: Ana\n\n1. Winter 7-5 hand/1, hand/23\n';
    const game = await typist.post('/v1/games/import?format=text', sheet);
    const page = await visit(t, pageOf(game), PHONE);
    const warning = 'Tomás typed this game in from a score sheet. Nothing vouches for its throws or names.';
    await sees(page, warning);
    await press(page, 'Check this game');
    await page.getByRole('dialog').getByText(warning).waitFor();
    assert.doesNotMatch(await page.locator('#app').textContent(), /signed it|real dice|real ones/i);
  });

  it('lets an importer remove an import, whose names then go', async (t) => {
    const player = await server.player();
    const game = await player.post('/v1/games/import', (await playedOn(elsewhere)).archive);
    const page = await visit(t, '/', { player, ...PHONE });
    await press(page, 'Remove: Cup');
    await press(page, 'Remove it');
    await seesNo(page, 'Archives I have opened');
    assert.deepEqual((await player.get('/v1/me/games?imported=true')).games, []);
    assert.doesNotMatch(JSON.stringify(await server.api.get(at(game))), /"(Ana|Ben|Cup|Toledo)"/);
  });
});
