import { request } from './http.js';

/** @typedef {{public_key: string, signup: 'open' | 'code', private: boolean}} ServerFacts */

/** @type {Promise<ServerFacts> | undefined} */
let facts;

/** Asked without a token, so that it answers a suspended or signed-out player too. */
export const serverFacts = () => (facts ??= request('GET', '/v1/server', { token: '' }));
