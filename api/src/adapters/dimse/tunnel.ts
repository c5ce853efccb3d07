// DCMTK 3.6.7 has no TLS in dcmsend or movescu, and never checks a certificate's name. So Node makes the connection.
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { connect, type ConnectionOptions } from 'node:tls';

export interface Tunnel extends Disposable {
  host: string;
  port: number;
  /** What went wrong on the way to the peer, if anything did. */
  failure: () => NodeJS.ErrnoException | undefined;
}

/** A port of this machine whose one connection goes on by TLS. It opens only once the peer has proved who it is. */
export async function openTunnel(to: ConnectionOptions, patienceSeconds: number): Promise<Tunnel> {
  let failure: Error | undefined;
  const secure = connect(to).setNoDelay();
  secure.on('error', (error) => (failure ??= error));
  const server = createServer({ noDelay: true }, (plain) => {
    server.close();
    plain.on('error', () => secure.destroy());
    if (secure.destroyed) return void plain.destroy();
    secure.on('error', () => plain.destroy());
    plain.pipe(secure).pipe(plain);
  });
  function close(): void {
    secure.destroy();
    server.close();
  }
  const host = '127.0.0.1';
  try {
    await once(secure, 'secureConnect', { signal: AbortSignal.timeout(patienceSeconds * 1000) });
    await once(server.listen(0, host), 'listening');
  } catch (error) {
    close();
    throw error;
  }
  return { host, port: (server.address() as AddressInfo).port, failure: () => failure, [Symbol.dispose]: close };
}
