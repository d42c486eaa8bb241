// Speaks HTTP by hand, for requests that a well-behaved client cannot make.
import { once } from 'node:events';
import { connect } from 'node:net';

const SILENCE_MS = 30_000;

/** The head of a request that asks for the connection to be closed after it. */
export const requestHead = (line, ...headers) =>
  [`${line} HTTP/1.1`, 'Host: tablas.test', 'Connection: close', ...headers, '', ''].join('\r\n');

/** A connected socket, and a promise of the { status, head, body } read from it when it has closed. */
export async function openSocket(server, localAddress = '127.0.0.1') {
  const socket = connect({ host: '127.0.0.1', port: server.port, localAddress }).setNoDelay();
  await once(socket, 'connect');
  let text = '';
  const answer = new Promise((done, fail) => {
    socket.setTimeout(SILENCE_MS, () => {
      fail(new Error(`the server went silent after: ${text.slice(0, 200)}`));
      socket.destroy();
    });
    socket.on('error', () => {}); // A reset is one way to refuse; what came before it still counts.
    socket.on('data', (bytes) => (text += bytes));
    socket.on('close', () => {
      const [head, ...rest] = text.split('\r\n\r\n');
      done({ status: Number(head.split(' ')[1]), head, body: rest.join('\r\n\r\n') });
    });
  });
  return { socket, answer, write: (bytes) => new Promise((sent) => socket.write(bytes, sent)) };
}

export async function exchange(server, request, localAddress) {
  const { socket, answer } = await openSocket(server, localAddress);
  socket.write(request);
  return answer;
}
