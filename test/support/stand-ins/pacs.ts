import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { echo } from '../../../api/src/adapters/dimse/store.ts';
import { freePort } from '../../../scripts/installation/ports.ts';
import { spawnTied, type CommandLine } from '../../../scripts/programs.ts';
import type { Clinic } from '../clinic.ts';
import { eventually } from '../eventually.ts';
import { bytesOf, type DicomFile } from '../send-dicom.ts';

async function serve(command: CommandLine, folder: string, port: number, isReady = /^ready/) {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin`, TCP_NODELAY: '1' };
  const child = spawnTied(command, { env, stdio: 'ignore' });
  const peer = { host: '127.0.0.1', port, calledAETitle: 'PACS', callingAETitle: 'TEST' };
  await eventually(async () => expect((await echo(peer)) ?? 'ready').to.match(isReady));
  return async () => {
    child.kill('SIGKILL');
    await once(child, 'close');
    rmSync(folder, { recursive: true, force: true });
  };
}

/** DCMTK's receiver, which takes nothing that is compressed and answers no query. */
export async function startStorescp(onPort?: number, tlsOptions: string[] = []) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'chordae-scp-')), onPort ?? (await freePort())];
  const command: CommandLine = ['storescp', ...tlsOptions, '--output-directory', folder, String(port)];
  const stop = await serve(command, folder, port, tlsOptions.length > 0 ? /broke off/ : undefined);
  return { port, stop, paths: () => readdirSync(folder).map((name) => join(folder, name)) };
}

/** The command field of a C-MOVE's answer. */
export const MOVE_ANSWER = Buffer.from('00000001020000002180', 'hex');

/** Stands before a receiver, and puts another status in place of its successes, or of those of one command. */
export async function answerWith(status: string, receiverPort: number, command = Buffer.alloc(0)) {
  // The element (0000,0900) with the value 0000, in implicit little endian.
  const success = Buffer.from('00000009020000000000', 'hex');
  const server = createServer((sender) => {
    const receiver = connect(receiverPort, '127.0.0.1');
    receiver.on('data', (answer: Buffer) => {
      const at = answer.indexOf(success);
      if (at >= 0 && answer.includes(command)) answer.writeUInt16LE(parseInt(status, 16), at + success.length - 2);
      sender.write(answer);
    });
    for (const socket of [sender, receiver]) socket.on('error', () => {}).on('close', () => sender.end());
    sender.pipe(receiver);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, [Symbol.dispose]: () => void server.close() };
}

/** A second Orthanc, called PACS, which stores, finds and moves. */
export async function startPacs() {
  const folder = mkdtempSync(join(tmpdir(), 'chordae-pacs-'));
  const [port, HttpPort] = [await freePort(), await freePort()];
  const configuration = join(folder, 'orthanc.json');
  const storage = { StorageDirectory: folder, IndexDirectory: folder, SyncStorageArea: false };
  const dicom = { DicomAet: 'PACS', DicomPort: port, DicomCheckCalledAet: true, DicomAlwaysAllowFind: true };
  const rest = { HttpPort, DicomAlwaysAllowMove: true, DefaultEncoding: 'Utf8' };
  writeFileSync(configuration, JSON.stringify({ ...storage, ...dicom, ...rest }));
  const stop = await serve(['Orthanc', configuration], folder, port);
  const call = (path: string, method = 'GET', body?: any) =>
    fetch(`http://127.0.0.1:${HttpPort}${path}`, { method, body });
  await eventually(() => call('/system'));
  return {
    port,
    stop,
    async add(files: DicomFile[]) {
      for (const file of files) await (await call('/instances', 'POST', await bytesOf(file))).json();
    },
    /** Tells it where the site's AE title is. */
    async learn({ site, installation }: Clinic) {
      const address = { AET: site.aETitle, Host: '127.0.0.1', Port: installation.dicomPort };
      await (await call(`/modalities/${site.aETitle}`, 'PUT', JSON.stringify(address))).text();
    },
    /** The tags of each instance that it holds of a patient, with who sent it. */
    async instancesOf(PatientID: string): Promise<any[]> {
      const json = async (...request: Parameters<typeof call>) => (await call(...request)).json();
      const ids: string[] = await json(
        '/tools/find',
        'POST',
        JSON.stringify({ Level: 'Instance', Query: { PatientID } }),
      );
      const described = async (id: string) => ({
        ...(await json(`/instances/${id}/simplified-tags`)),
        ...(await json(`/instances/${id}/metadata?expand`)),
      });
      return Promise.all(ids.map(described));
    },
  };
}

export type Pacs = Awaited<ReturnType<typeof startPacs>>;

export function usePacs({ admin, site }: Clinic, scpIpPort: number, more: object = {}) {
  const settings = { scpIpAddress: '127.0.0.1', scpIpPort, scpAETitle: 'PACS', ...more };
  return admin.put(`/api/entity/SiteEntity/${site.id}`, settings);
}

/** The latest transfer of that content, once it has the status. */
export function transferBecomes({ admin }: Clinic, studyId: string, content: string, status: string) {
  return eventually(async () => {
    const [latest] = (await admin.get(`/api/entity/PacsTransferEntity?studyId=${studyId}&content=${content}`)).data;
    expect(latest?.status, JSON.stringify(latest?.history)).to.equal(status);
    return { ...latest, detail: latest.history.at(-1).detail };
  });
}
