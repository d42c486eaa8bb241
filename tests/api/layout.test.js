import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { times } from '../support/play.js';
import { useServer } from '../support/server.js';

function isInside([x, y], outline) {
  const crossings = outline.filter(([x1, y1], index) => {
    const [x2, y2] = outline.at(index - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
  });
  return crossings.length % 2 === 1;
}

function assertDrawable(layout, ruleset, what) {
  const { width, height, counter_radius, points, hands, offs } = layout;
  assert.deepEqual(
    [points.map(({ point }) => point), hands.length, offs.length],
    [times(ruleset.board.points, (index) => index + 1), ruleset.seats.length, ruleset.seats.length],
    what,
  );
  const places = [...points, ...hands, ...offs];
  for (const place of places) {
    const { x, y, dx, dy, capacity, outline } = place;
    assert.ok(
      outline.every(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height),
      `${what}: within the frame`,
    );
    for (const centre of times(capacity, (index) => [x + index * dx, y + index * dy]))
      assert.deepEqual(
        places.filter((other) => isInside(centre, other.outline)),
        [place],
        what,
      );
    const nearest = Math.min(...places.map((other) => Math.hypot(other.x - x, other.y - y) || Infinity));
    assert.ok(nearest >= 2 * counter_radius, `${what}: first counters do not overlap`);
  }
  const twiceArea = points.reduce(
    (sum, { x, y }, index) => sum + points.at(index - 1).x * y - x * points.at(index - 1).y,
    0,
  );
  assert.equal(twiceArea > 0 ? 'clockwise' : 'anticlockwise', ruleset.board.direction, what);
}

describe('a layout', () => {
  const { api } = useServer();

  it('gives every counter a place of its own, in every ruleset and from every seat', async () => {
    for (const { id, options } of (await api.get('/v1/rulesets')).rulesets) {
      for (const players of options.players?.values ?? [null]) {
        const query = players ? `players=${players}` : '';
        const ruleset = await api.get(`/v1/rulesets/${id}?${query}`);
        const views = ['orientation=portrait', ...ruleset.seats.map(({ seat }) => `seat=${seat}`)];
        for (const view of views) {
          const path = `/v1/rulesets/${id}/layout?${[view, query].filter(Boolean).join('&')}`;
          assertDrawable(await api.get(path), ruleset, path);
        }
      }
    }
  });

  it('turns a seat towards the viewer, and stands a rectangular board on its end', async () => {
    for (const [id, seats] of Object.entries({ 'el-mundo': 4, 'tablas-astronomicas': 7, emperador: 2 })) {
      for (let seat = 0; seat < seats; seat++) {
        const { hands } = await api.get(`/v1/rulesets/${id}/layout?seat=${seat}`);
        assert.equal(hands[seat].y, Math.max(...hands.map(({ y }) => y)), `${id}, seat ${seat}`);
      }
    }
    const wide = await api.get('/v1/rulesets/emperador/layout');
    const tall = await api.get('/v1/rulesets/emperador/layout?orientation=portrait');
    assert.ok(wide.width > wide.height && wide.points[0].dx === 0);
    assert.deepEqual([tall.width, tall.height, tall.points[0].dy], [wide.height, wide.width, 0]);
  });

  it('refuses a seat, an orientation or an option that there is not', async () => {
    for (const query of ['seat=2', 'seat=', 'seat=-1', 'orientation=up', 'dice=9']) {
      const { body } = await api.send('GET', `/v1/rulesets/emperador/layout?${query}`);
      assert.deepEqual([body.code, body.field], ['invalid_field', query.split('=')[0]]);
    }
  });
});
