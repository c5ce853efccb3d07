import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { gunzipSync } from 'node:zlib';
import type { ApiClient } from '../../support/api-client.ts';

const DISCARDED = Buffer.alloc(1 << 20);

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

/** Of the process and its threads, so far. */
export function cpuSeconds(pid: number | undefined) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** Times every call to its last byte. Plain `node:http`, since `fetch` would take much of the server's machine. */
export class Meter {
  readonly times = new Map<string, number[]>();
  readonly errors: string[] = [];

  /** As a browser over HTTP/1.1: six connections, and a call's wait for one of them counts. */
  browserOf({ url, headers }: ApiClient) {
    const agent = new Agent({ keepAlive: true, maxSockets: 6 });
    return async (path: string, body?: object): Promise<any> => {
      const method = body ? 'POST' : 'GET';
      const name = `${method} ${path.split('?')[0].replaceAll(/[\da-f-]{36}/g, '{id}')}`;
      const start = performance.now();
      const { promise, resolve, reject } = Promise.withResolvers<{ status: number; json?: Buffer }>();
      const sent = { ...headers, 'content-type': 'application/json', 'accept-encoding': 'gzip' };
      request(url + path, { method, agent, headers: sent }, (answer) => {
        const [isJson, chunks] = [answer.headers['content-type']?.includes('json'), [] as Buffer[]];
        answer.on('data', (chunk) => isJson && chunks.push(chunk)).on('error', reject);
        answer.on('end', () => {
          this.#note(name, start);
          const bytes = Buffer.concat(chunks);
          const json = answer.headers['content-encoding'] ? gunzipSync(bytes) : bytes;
          resolve({ status: answer.statusCode!, json: isJson ? json : undefined });
        });
      })
        .on('error', reject)
        .end(body && JSON.stringify(body));
      const { status, json } = await promise;
      if (status >= 400) throw new Error(`${name}: ${status} ${String(json)}`);
      return json && JSON.parse(String(json));
    };
  }

  /** Counts a loop's bytes and keeps none, since Node's client would spend more on them than the server does. */
  async download({ url, headers }: ApiClient, path: string) {
    const [{ host, hostname, port }, start] = [new URL(url), performance.now()];
    let [head, received] = ['', 0];
    const callback = (length: number) => {
      head ||= DISCARDED.toString('latin1', 0, Math.min(length, 4096)).split('\r\n\r\n')[0];
      received += length;
      return true;
    };
    const socket = connect({ host: hostname, port: Number(port), onread: { buffer: DISCARDED, callback } });
    const lines = Object.entries({ ...headers, host, connection: 'close' }).map((header) => header.join(': '));
    socket.write([`GET ${path} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
    await once(socket, 'close');
    const isWhole = received === head.length + 4 + Number(/^content-length: (\d+)/im.exec(head)?.[1]);
    if (!head.startsWith('HTTP/1.1 200') || !isWhole) throw new Error(`A loop came as ${head.slice(0, 40)}`);
    this.#note('GET /api/files/{id}/frames', start);
  }

  #note(name: string, start: number) {
    if (!this.times.has(name)) this.times.set(name, []);
    this.times.get(name)!.push(performance.now() - start);
  }

  failed = (error: unknown) => void this.errors.push(String(error).slice(0, 300));
}
