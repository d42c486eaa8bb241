import { getPages, request } from './http.js';

/** Sends `change` when somebody is blocked or unblocked. */
export const blockChanges = new EventTarget();

/** @returns {Promise<Person[]>} the latest first */
export const loadContacts = async () => (await request('GET', '/v1/me/contacts')).players;

/** @returns {Promise<Person[]>} */
export const loadBlocked = () => getPages('/v1/me/blocks', 'players');

/**
 * @param {Person} person
 * @param {boolean} blocked
 */
export async function setBlocked({ id }, blocked) {
  await request(blocked ? 'PUT' : 'DELETE', `/v1/me/blocks/${id}`);
  blockChanges.dispatchEvent(new Event('change'));
}
