// A frontend in miniature, written against the types that openapi-typescript generates.
import createClient from 'openapi-fetch';
import type { components, paths } from './schema.js';

type Game = components['schemas']['Game'];
type Event = components['schemas']['Event'];

function dataOf<Data>({ data, error }: { data?: Data; error?: { detail: string } }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

/** Compiles only if `type` tells the events apart. */
function describe(event: Event): string {
  switch (event.type) {
    case 'dice_rolled':
      return `seat ${event.seat} rolls ${event.dice.join(' and ')}`;
    case 'game_finished':
      return `seat ${event.winner} wins`;
    default:
      // @ts-expect-error Only the last event has a winner.
      return event.winner ?? event.type;
  }
}

export async function playGame(baseUrl: string) {
  const { token } = dataOf(
    await createClient<paths>({ baseUrl }).POST('/v1/players', { body: { name: 'Ana' } }),
  );
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
  let game: Game = dataOf(
    await api.POST('/v1/games', { body: { ruleset: 'doze-canes', seats: ['me', 'me'] } }),
  );
  const path = { id: game.id };

  while (game.turn) {
    const expected_version = game.version;
    const params = { path, header: { 'Idempotency-Key': `${game.id} ${game.version}` } };
    const moves = game.legal_moves.slice(0, 1);
    game =
      game.turn.action === 'roll'
        ? dataOf(await api.POST('/v1/games/{id}/roll', { params, body: { expected_version } }))
        : dataOf(await api.POST('/v1/games/{id}/moves', { params, body: { moves, expected_version } }));
  }

  const { error } = await api.POST('/v1/games/{id}/resign', { params: { path }, body: { seat: 0 } });
  const { events } = dataOf(
    await api.GET('/v1/games/{id}/events', { params: { path, query: { after: 4 } } }),
  );
  return {
    winner: game.result?.winner,
    story: events.map(describe),
    refusedAtLastVersion:
      error?.code === 'game_not_active' && 'version' in error && error.version === game.version,
  };
}
