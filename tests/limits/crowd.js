// Two addresses on one server: a crowd that takes all it can, and a neighbour.
import { Client } from '../support/client.js';
import { startServer } from '../support/server.js';

class ClientAt extends Client {
  constructor(server, address, player) {
    super(server, player);
    this.address = address;
  }

  open(method, path, options = {}) {
    return super.open(method, path, {
      ...options,
      headers: { ...options.headers, 'x-forwarded-for': this.address },
    });
  }
}

export const CROWD = '198.51.100.1';
export const NEIGHBOUR = '198.51.100.2';

export async function playerAt(server, address) {
  return new ClientAt(
    server,
    address,
    await new ClientAt(server, address).post('/v1/players', { name: 'Ana' }),
  );
}

/** A server with its limits on, and a player at each address. */
export async function crowdedServer(t, ...flags) {
  const server = await startServer(t, { rateLimit: true, flags: ['--trusted-proxy', '127.0.0.1', ...flags] });
  return { server, crowd: await playerAt(server, CROWD), neighbour: await playerAt(server, NEIGHBOUR) };
}

export const countOf = (answers, status) => answers.filter((answer) => answer.status === status).length;
