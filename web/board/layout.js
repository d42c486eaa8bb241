import { COUNTER_RADIUS, polygon, towards } from './geometry.js';

/** @import {Spot} from './geometry.js' */

/** A point takes taps further in than it is drawn, since the mark on a tall pile lies beyond it. */
const TAP_MARGIN = 44;
/** A point narrower than a finger takes them beyond the rim too. */
const NARROW_TAP_MARGIN = 24;
const NARROW_SCALE = 0.75;

/** The layout that the server gives, moved so that its middle is the origin. It decides where things lie. */
export class Layout {
  #served;

  /** @param {ServedLayout} served */
  constructor(served) {
    this.#served = served;
    const { width, height, points } = served;
    this.width = width;
    this.height = height;
    /** Of the counters on its points. */
    this.scale = served.counter_radius / COUNTER_RADIUS;
    /** The most counters drawn in one pile. */
    this.tallest = points[0].capacity;
    /** How far a pile may reach from its socket. */
    this.depth = (this.tallest - 1) * Math.hypot(points[0].dx, points[0].dy);
    this.dice = this.#moved(served.dice);
    this.captions = served.captions.map((caption) => ({ ...caption, ...this.#moved(caption) }));
    /** Both edges of each run towards the next point. */
    this.points = points.map(({ point, label, outline }) => ({
      point,
      label: this.#moved(label),
      rim: this.#line(outline.slice(0, outline.length / 2)),
      inner: this.#line(outline.slice(outline.length / 2).reverse()),
    }));
  }

  /** @param {Spot} spot */
  #moved({ x, y }) {
    return { x: x - this.width / 2, y: y - this.height / 2 };
  }

  /** @param {number[][]} pairs */
  #line(pairs) {
    return pairs.map(([x, y]) => this.#moved({ x, y }));
  }

  /**
   * A spot on a point, from its socket inward.
   * @param {number} point
   * @param {number} length
   */
  along(point, length) {
    const { x, y, dx, dy } = this.#served.points[point - 1];
    return this.#moved(towards({ x, y }, { x: x + dx, y: y + dy }, length));
  }

  /**
   * A point as path data, lengthened at either end.
   * @param {number} point
   */
  outline(point, inward = 0, outward = 0) {
    const { rim, inner } = this.points[point - 1];
    return polygon([
      ...rim.map((corner, index) => towards(corner, inner[index], -outward)),
      ...inner.map((corner, index) => towards(corner, rim[index], -inward)).reverse(),
    ]);
  }

  /** @param {number} point */
  tapArea = (point) => this.outline(point, TAP_MARGIN, this.scale < NARROW_SCALE ? NARROW_TAP_MARGIN : 0);

  /** @param {number} seat */
  hand = (seat) => this.#moved(this.#served.hands[seat]);

  /** @param {number} seat */
  off = (seat) => this.#moved(this.#served.offs[seat]);

  /**
   * The line from a seat's first point to its goal.
   * @param {number} seat
   */
  route = (seat) => this.#line(this.#served.tracks[seat]);
}
