import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { gunzipSync } from 'node:zlib';
import type { ApiClient } from '../../support/api-client.ts';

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
          this.times
            .set(name, this.times.get(name) ?? [])
            .get(name)!
            .push(performance.now() - start);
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

  failed = (error: unknown) => void this.errors.push(String(error).slice(0, 300));
}
