// What the server says that it holds, so that a test can wait for that instead of sleeping.
import { eventually } from './play.js';

export async function gauge(server, name) {
  const metrics = await server.api.get('/metrics');
  return Number(metrics.match(new RegExp(`^tablas_${name} (\\d+)$`, 'm'))[1]);
}

export const gaugeBecomes = (server, name, value) =>
  eventually(async () => (await gauge(server, name)) === value, `tablas_${name} is ${value}`, 20);
