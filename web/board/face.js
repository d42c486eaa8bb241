// The board without its pieces, painted on the served layout in the manner of the book's pictures.
import { t } from '../text/messages.js';
import { svg } from '../ui/render.js';
import { backdrop, rosette, svgText } from './decoration.js';
import { MANY_COLOURS, emblem, isMulticoloured } from './emblems.js';
import { COUNTER_RADIUS, ORIGIN, at, distance, polygon, towards, xy } from './geometry.js';

/** @import {Spot} from './geometry.js' */
/** @import {Layout} from './layout.js' */
/** @typedef {Layout['points'][number]} Point */

/**
 * What one shape of board adds.
 * @typedef {object} Style
 * @property {(point: number) => string} colourOf
 * @property {Child} [under] lies under the points
 * @property {Child} over
 */

const SOCKET_RADIUS = COUNTER_RADIUS + 6;
const HUB_RADIUS = 60;

/** @param {Spot[]} spots */
const last = (spots) => spots[spots.length - 1];

/**
 * @param {Point[]} points
 * @param {'rim' | 'inner'} edge
 */
const ring = (points, edge) => polygon(points.flatMap((point) => point[edge]));

/**
 * The seat on whose share of a ring a point lies.
 * @param {Ruleset} ruleset
 * @param {number} point
 */
const ownerOf = ({ seats, board }, point) => seats[Math.floor(((point - 1) * seats.length) / board.points)];

/** @param {Spot[]} edge */
function middleOf(edge) {
  const [before, after] = edge.slice(edge.length / 2 - 1);
  return { x: (before.x + after.x) / 2, y: (before.y + after.y) / 2 };
}

/**
 * The band at the rim, with a half circle cut out for the point's first counter.
 * @param {Layout} layout
 * @param {Point} point
 */
function socket(layout, { point, rim, inner }) {
  const [centre, outer] = [layout.along(point, 0), middleOf(rim)];
  const share = distance(outer, centre) / distance(outer, middleOf(inner));
  const [start, end] = [0, rim.length - 1].map((side) =>
    towards(rim[side], inner[side], share * distance(rim[side], inner[side])),
  );
  const radius = Math.min(SOCKET_RADIUS * layout.scale, distance(start, centre) - 2);
  const isClockwise = (end.x - centre.x) * (outer.y - centre.y) > (end.y - centre.y) * (outer.x - centre.x);
  return (
    `M${[start, ...rim, end, towards(centre, end, radius)].map(xy).join('L')}` +
    `A${xy({ x: radius, y: radius })} 0 0 ${Number(isClockwise)} ${xy(towards(centre, start, radius))}z`
  );
}

/**
 * The board of four tables. A home is in its owner's colour, or green if it is shared.
 * @param {Ruleset} ruleset
 * @param {Layout} layout
 * @returns {Style}
 */
function rectangular({ seats, traits }, { points, captions }) {
  /** @param {number} point */
  function colourOf(point) {
    const owners = seats.filter(({ home }) => home.includes(point));
    if (owners.length > 0 && traits.travels) return owners.length === 1 ? owners[0].colour : 'green';
    return seats.some(({ track }) => track.includes(point)) ? 'red' : 'unused';
  }
  const bars = [1, 3].map((table) => {
    const [before, after] = points.slice((table * points.length) / 4 - 1);
    const corners = [last(before.rim), after.rim[0], after.inner[0], last(before.inner)];
    return svg('path', { class: 'bar', d: polygon(corners) });
  });
  const ribbons = captions.map((caption) =>
    svg(
      'g',
      { transform: at(caption) },
      svg('path', { class: 'caption', d: 'M-112-27h224l-14 27 14 27h-224l14-27z' }),
      svgText('caption-text', ORIGIN, caption.of === 'hands' ? t('board_in_hand') : t('board_borne_off')),
    ),
  );
  return { colourOf, over: [bars, rosette(52), ribbons] };
}

/**
 * The board of folio 89: a share of the ring in each season's colour.
 * @param {Ruleset} ruleset
 * @param {Layout} layout
 * @returns {Style}
 */
function round(ruleset, { points }) {
  const chevrons = points.slice(1).map(({ point, rim, inner }) => {
    const owner = ownerOf(ruleset, point);
    const angle = (Math.atan2(-rim[0].x, rim[0].y) * 180) / Math.PI;
    const transform = `${at(towards(rim[0], inner[0], 34))} rotate(${angle.toFixed(1)})`;
    return (
      owner === ownerOf(ruleset, point - 1) &&
      svg('path', { class: `chevron ${owner.colour}`, d: 'M-5-8l9 8-9 8', transform })
    );
  });
  return {
    colourOf: (point) => ownerOf(ruleset, point).colour,
    over: [chevrons, svg('path', { class: 'gold-border thin', d: ring(points, 'inner') }), rosette(92)],
  };
}

/**
 * The board of folio 97: a side for each planet, in its colour and under its sign, and a line from each
 * corner to the middle.
 * @param {Ruleset} ruleset
 * @param {Layout} layout
 * @returns {Style}
 */
function heptagonal(ruleset, { points, dice: centre, off }) {
  const sides = ruleset.seats.map((planet) =>
    points.filter(({ point }) => ownerOf(ruleset, point) === planet),
  );
  const sectors = ruleset.seats.map((planet) =>
    svg(
      'g',
      { class: planet.colour },
      svg('path', {
        class: 'sector',
        d: polygon([centre, ...sides[planet.seat].flatMap(({ inner }) => inner)]),
      }),
      svg('g', { class: 'sign', transform: `${at(off(planet.seat))} scale(1.35)` }, emblem(planet)),
    ),
  );
  const rays = sides.map(([{ rim }]) => `M${xy(centre)}L${xy(rim[0])}`);
  /** @param {number} point */
  function colourOf(point) {
    const planet = ownerOf(ruleset, point);
    return isMulticoloured(planet)
      ? MANY_COLOURS[(point - planet.track[0]) % MANY_COLOURS.length]
      : planet.colour;
  }
  return {
    colourOf,
    under: sectors,
    over: [
      svg('path', { class: 'gold-border thin', d: ring(points, 'inner') + rays.join('') }),
      svg(
        'g',
        { transform: at(centre) },
        svg('circle', { class: 'hub', r: HUB_RADIUS + 8 }),
        rosette(HUB_RADIUS),
      ),
    ],
  };
}

/** @type {Record<string, (ruleset: Ruleset, layout: Layout) => Style>} */
const STYLES = { rectangular, round, heptagonal };

/**
 * Highlights are drawn between the two parts.
 * @param {Ruleset} ruleset
 * @param {Layout} layout
 */
export function paintFace(ruleset, layout) {
  const { points } = layout;
  const { colourOf, under, over } = STYLES[ruleset.board.shape](ruleset, layout);
  // Shaded alternately, so that the eye can count along them.
  const areas = points.map(({ point }) =>
    svg('path', { class: point % 2 ? 'point shaded' : 'point', d: layout.outline(point) }),
  );
  const sockets = points.map((each) =>
    svg(
      'g',
      { class: colourOf(each.point) },
      svg('path', { class: 'sockets', d: socket(layout, each) }),
      colourOf(each.point) !== 'unused' && svgText('point-number', each.label, each.point),
    ),
  );
  const border = points.flatMap(({ rim, inner }) =>
    rim.map((corner, index) => towards(corner, inner[index], -3)),
  );
  const playingArea = svg('path', { class: 'playing-area', d: ring(points, 'rim') });
  return {
    background: svg('g', {}, backdrop(layout), playingArea, under, areas),
    foreground: svg('g', {}, sockets, over, svg('path', { class: 'gold-border', d: polygon(border) })),
  };
}
