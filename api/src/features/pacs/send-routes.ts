import { keysOf } from '@chordae/domain/entities/choices.ts';
import { PACS_CONTENTS, PacsTransfer, type PacsContent } from '@chordae/domain/entities/pacs.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import { echo } from '../../adapters/dimse/store.ts';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { userOf } from '../accounts/current-user.ts';
import { versionToSend } from '../delivery/signed-version.ts';
import { refuseArchived } from '../images/originals.ts';
import { dicomFilesOf } from '../downloads/outgoing-files.ts';
import { pacsOf, requirePacs } from './peer.ts';
import { queueSigned, queueTransfer } from './queue-transfers.ts';
import { hasMeasurementReport } from './signed-objects.ts';
import type { TransferRow } from './transfer-job.ts';

async function queueOnRequest(store: Store, studyId: string, content: PacsContent): Promise<TransferRow> {
  const study = await store.get(Study, studyId, { action: 'send', lock: true });
  requirePacs(await store.get(Site, study.siteId));
  const requestedBy = userOf(store).name;
  if (content === 'IMAGES') {
    const files = await dicomFilesOf(store, studyId);
    refuseArchived(files);
    return queueTransfer(store.elevated(), { studyId, content, requestedBy, total: files.length });
  }
  const report = await versionToSend(store, studyId);
  if (content === 'MEASUREMENTS' && !hasMeasurementReport(report.signedDocument))
    throw conflict('NO_MEASUREMENTS', 'The signed report has no echo measurements.');
  return queueSigned(store.elevated(), report, content, requestedBy);
}

function send(caller: Store, studyId: string, contents: PacsContent[]): Promise<object> {
  return caller.transaction(async (store) => {
    const data = [];
    for (const content of contents)
      data.push(store.present(PacsTransfer, await queueOnRequest(store, studyId, content)));
    return { data };
  });
}

export const sendRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/entity/StudyEntity/:id/sendToPacs',
    access: 'user',
    documented: { summary: 'Send the signed PDF, its measurements or the images to the site’s PACS' },
    body: Type.Object({ contents: Type.Array(Type.Enum(keysOf(PACS_CONTENTS)), { minItems: 1, uniqueItems: true }) }),
    handle: ({ store, params, body }) => send(store, params.id, body.contents),
  }),
  route({
    method: 'POST',
    path: '/api/entity/PacsTransferEntity/:id/resend',
    access: 'user',
    documented: { summary: 'Send the same part of the study again, as it now is' },
    async handle({ store, params }) {
      const { studyId, content } = await store.get(PacsTransfer, params.id, { action: 'resend' });
      return send(store, studyId, [content]);
    },
  }),
  route({
    method: 'POST',
    path: '/api/entity/SiteEntity/:id/testPacs',
    access: 'user',
    documented: { summary: 'Send the site’s PACS a C-ECHO' },
    async handle({ store, params, platform }) {
      const site = await store.get(Site, params.id, { action: 'update' });
      const problem = await echo(await pacsOf(platform, site));
      if (!problem) await store.hasten(site.id);
      return { problem: problem ?? null };
    },
  }),
];
