import { html, redraw } from './render.js';
import { messageOf } from './toasts.js';

/**
 * State that is fetched from the server. It keeps its last value while it is fetched again.
 * @template Value
 */
export class Resource {
  /** @type {Value | undefined} */
  value;
  /** @type {unknown} why the latest fetch failed, if it did */
  error = null;
  #fetchValue;
  #latest = 0;

  /** @param {() => Promise<Value>} fetchValue */
  constructor(fetchValue) {
    this.#fetchValue = fetchValue;
  }

  /** Of loads that overlap, only the last to begin counts. */
  load = async () => {
    const attempt = ++this.#latest;
    const outcome = await this.#fetchValue().then(
      (value) => ({ value, error: null }),
      (error) => ({ error }),
    );
    if (attempt === this.#latest) Object.assign(this, outcome);
    redraw();
  };

  /**
   * Nothing until the value has come, and the error in its place if it was refused.
   * @param {(value: Value) => Child} view
   */
  view(view) {
    if (this.error) return html('p', { class: 'error', role: 'alert' }, messageOf(this.error));
    return this.value !== undefined && view(this.value);
  }
}

/**
 * A resource that begins to load at once.
 * @template Value
 * @param {() => Promise<Value>} fetchValue
 */
export function loadResource(fetchValue) {
  const resource = new Resource(fetchValue);
  resource.load();
  return resource;
}
