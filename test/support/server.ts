import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { onTestFinished } from 'vitest';

export async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export interface Asked {
  readonly method: string;
  readonly url: URL;
  readonly headers: http.IncomingHttpHeaders;
  readonly body: string;
}

/** A body that is no text is sent as JSON. "cut" ends the connection with no answer. */
export type Answer = [status: number, body?: unknown, headers?: Record<string, string>] | 'cut';

/** A server on loopback that goes with the test. */
export async function serve(answer: (asked: Asked) => Answer | Promise<Answer>, tls?: https.ServerOptions) {
  const log: Asked[] = [];
  const listener: http.RequestListener = async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const asked = {
      method: request.method ?? '',
      url: new URL(request.url ?? '', 'http://server'),
      headers: request.headers,
      body,
    };
    log.push(asked);
    const given = await answer(asked);
    if (given === 'cut') return void request.socket.destroy();
    const [status, content = '', headers] = given;
    const isText = typeof content === 'string';
    response.writeHead(status, { ...(isText ? {} : { 'content-type': 'application/json' }), ...headers });
    response.end(isText ? content : JSON.stringify(content));
  };
  const server = (tls ? https.createServer(tls, listener) : http.createServer(listener)).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as net.AddressInfo).port}/`, log };
}

/** Passes a request on to another server on loopback. */
export async function forward(to: string, { method, url, headers, body }: Asked, own: object = {}): Promise<Answer> {
  const passed = ['authorization', 'content-type', 'depth', 'x-api-key', 'x-redmine-api-key'].filter(
    (name) => headers[name],
  );
  const response = await fetch(new URL(url.pathname + url.search, to), {
    method,
    body: body || undefined,
    redirect: 'manual',
    headers: { ...Object.fromEntries(passed.map((name) => [name, headers[name]])), connection: 'close', ...own },
  });
  const kept = [...response.headers].filter(
    ([name]) => !/^(content-(length|encoding)|transfer-encoding|connection)$/.test(name),
  );
  return [response.status, await response.text(), Object.fromEntries(kept)];
}

/** Stands in front of a server. A test sets `meddle` to answer in its place; `pass` gets the server's own answer. */
export async function inFrontOf(to: string, tls?: https.ServerOptions) {
  const front = { meddle: (_: Asked, pass: () => Promise<Answer>): Answer | Promise<Answer> => pass() };
  return Object.assign(front, await serve((asked) => front.meddle(asked, () => forward(to, asked)), tls));
}
