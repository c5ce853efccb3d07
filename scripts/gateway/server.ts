import type { Heartbeat, HeartbeatAnswer } from '@chordae/domain/entities/devices.ts';
import { itemsOf, textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import type { Sender } from '../../api/src/adapters/orthanc/changes.ts';
import type { Original } from '../../api/src/adapters/orthanc/originals.ts';
import type { GatewaySettings } from './settings.ts';

const HEARTBEAT_PATIENCE_MS = 20_000;

/** Sends the token to this address alone, and so follows no redirect. */
async function post({ serverUrl, token }: GatewaySettings, path: string, request: RequestInit): Promise<Response> {
  const headers = { ...(request.headers as object), Authorization: `Bearer ${token}` };
  const response = await fetch(serverUrl + path, { ...request, method: 'POST', headers, redirect: 'error' }).catch(
    ({ cause, message }: Error & { cause?: NodeJS.ErrnoException }) => {
      throw new Error(`The server cannot be reached (${cause?.code ?? cause?.message ?? message}).`);
    },
  );
  if (response.status === 401) throw new Error('The server does not know this token. Issue a new one.');
  return response;
}

async function answerOf<Answer>(response: Response, type: string): Promise<Answer> {
  if (response.headers.get('Content-Type')?.startsWith(type)) return (await response.json()) as Answer;
  await response.body?.cancel();
  throw new Error(`The server answered ${response.status}, and not as Chordae does when it is well.`);
}

/** Resolves with nothing only once the server says that it has kept the file, or else with why it never will. */
export async function upload(
  settings: GatewaySettings,
  file: Original,
  { callingAETitle, callingAddress }: Sender,
  signal: AbortSignal,
): Promise<string | undefined> {
  const headers = { 'Content-Type': 'application/dicom', 'Content-Length': String(file.length) };
  const request = { headers, body: file.body, duplex: 'half', signal };
  const cart = new URLSearchParams({ callingAETitle: callingAETitle ?? '', callingAddress: callingAddress ?? '' });
  const response = await post(settings, `/dicom-web/studies?${cart}`, request as unknown as RequestInit);
  if (response.status === 413) return 'It is too large for the server, or for a proxy in front of it.';
  const answer = await answerOf<DicomDataset>(response, 'application/dicom+json');
  if (itemsOf(answer, 'ReferencedSOPSequence').length > 0) return undefined;
  return textOf(itemsOf(answer, 'FailedSOPSequence')[0] ?? {}, 'ErrorComment') ?? 'The server gave no reason.';
}

export async function reportIn(settings: GatewaySettings, heartbeat: Heartbeat): Promise<HeartbeatAnswer> {
  const response = await post(settings, '/api/device/heartbeat', {
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(heartbeat),
    signal: AbortSignal.timeout(HEARTBEAT_PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} to the heartbeat.`);
  return answerOf(response, 'application/json');
}
