import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import { HOLD_REASONS } from '@chordae/domain/arrivals/holds.ts';
import { TOO_LARGE } from '@chordae/domain/uploads.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { datasetOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { unfinishedFolder } from '../../adapters/file-store/disk-store.ts';
import Type, { type Static } from 'typebox';
import { route, type Call } from '../../platform/route.ts';
import { addressOf, answerDatasets, originOf } from '../dicom-web/scope.ts';
import { partsAsFiles } from './multipart-files.ts';
import { siteForUploads, uploadFile, type Upload } from './upload.ts';

// DICOM PS3.18 annex I leaves the other codes that begin with B to each server.
const [CANNOT_UNDERSTAND, HELD_FOR_A_PERSON] = [0xc000, 0xb100];

const ofCart = Type.Optional(Type.String({ pattern: '^[ -~]{0,64}$', description: 'Read from a gateway only.' }));
const query = Type.Object({
  siteId: Type.Optional(Type.String({ description: 'A token needs none.' })),
  callingAETitle: ofCart,
  callingAddress: ofCart,
});

async function stow(call: Call<{ study?: string }, Static<typeof query>>): Promise<void> {
  const { store, params, ctx, platform } = call;
  const siteId = call.query.siteId ?? ('siteId' in store.actor ? store.actor.siteId : undefined);
  if (!siteId) throw invalidField('siteId', 'Add ?siteId= to say which site the files are for.');
  const site = await siteForUploads(store, siteId);
  const objection = ({ study }: FileHeader): string | undefined =>
    params.study && params.study !== study.uid ? 'It belongs to another study than the address names.' : undefined;
  const { callingAETitle, callingAddress } = call.query;
  const sender =
    store.actor.kind === 'device' && callingAddress
      ? { calledAETitle: site.aETitle, callingAETitle: callingAETitle || null, callingAddress }
      : undefined;
  const uploads: Upload[] = [];
  for await (const path of partsAsFiles(ctx, await unfinishedFolder(platform.config.DATA_DIR))) {
    uploads.push(path ? await uploadFile(platform, store, { site, path, objection, sender }) : { refusal: TOO_LARGE });
  }
  if (uploads.length === 0) throw invalidField('body', 'The request holds no files.');

  const origin = originOf(call);
  const items = uploads.map((upload, index) => ({ upload, item: describe(upload, index, origin) }));
  const { failed = [], kept = [] } = Object.groupBy(items, ({ upload }) => ('refusal' in upload ? 'failed' : 'kept'));
  const filed = uploads.filter((upload) => 'outcome' in upload && upload.outcome === 'FILED');
  const [studyUid, otherUid] = new Set(filed.map(({ header }) => header?.study.uid));
  ctx.status = kept.length === 0 ? 409 : filed.length < uploads.length ? 202 : 200;
  const answer = datasetOf({
    RetrieveURL: ['UR', studyUid && !otherUid ? addressOf(origin, undefined, studyUid) : null],
    ...(failed.length > 0 && { FailedSOPSequence: ['SQ', ...failed.map(({ item }) => item)] }),
    ...(kept.length > 0 && { ReferencedSOPSequence: ['SQ', ...kept.map(({ item }) => item)] }),
  });
  answerDatasets(call, JSON.stringify(answer));
}

function describe(upload: Upload, index: number, origin: string): DicomDataset {
  const file = upload.header?.file;
  const names = datasetOf({
    ReferencedSOPClassUID: ['UI', file?.sopClassUid],
    ReferencedSOPInstanceUID: ['UI', file?.sopInstanceUid],
  });
  if ('refusal' in upload) {
    const comment = `File ${index + 1}: ${upload.refusal}`;
    return { ...names, ...datasetOf({ FailureReason: ['US', CANNOT_UNDERSTAND], ErrorComment: ['LO', comment] }) };
  }
  if (upload.outcome !== 'FILED') {
    const comment = `Held: ${HOLD_REASONS[upload.outcome]}`;
    return { ...names, ...datasetOf({ WarningReason: ['US', HELD_FOR_A_PERSON], ErrorComment: ['LO', comment] }) };
  }
  const { header } = upload;
  const address = addressOf(
    origin,
    undefined,
    header.study.uid,
    header.file.seriesInstanceUid,
    header.file.sopInstanceUid,
  );
  return { ...names, ...datasetOf({ RetrieveURL: ['UR', address] }) };
}

export const stowRoutes = (['/dicom-web/studies', '/dicom-web/studies/:study'] as const).map((path) =>
  route({ method: 'POST', path, access: 'userOrDevice', orApiToken: true, query, handle: stow }),
);
