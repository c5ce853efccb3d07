// A stand-in for one AWS HealthImaging data store, written from its API reference (2023-07-19) and developer guide.
import { numberOf, textOf } from '@chordae/domain/images/dataset.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import openJph from '@cornerstonejs/codec-openjph/wasmjs';
import { once as memoize } from 'es-toolkit';
import { createHmac, hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { ITEM, SEQUENCE_END, UNDEFINED_LENGTH } from '../../../api/src/adapters/dicom/element-reader.ts';
import { parseHeader } from '../../../api/src/adapters/dicom/parse.ts';
import { elementHead, encodeDataset, EXPLICIT, fileStart, withHead } from '../../../api/src/adapters/dicom/write.ts';
import { openImage } from '../../../api/src/adapters/pixels/dicom-image.ts';
import type { Clinic } from '../clinic.ts';
import { keysIn, type S3Server } from './s3-server.ts';

export const HTJ2K = '1.2.840.10008.1.2.4.202';
const JPEG = '1.2.840.10008.1.2.4.50';
const REGION = 'us-east-1';
/** The service may answer fewer than were asked for. */
const PAGE = 2;

const loadCodec = memoize(() => openJph({ print() {} }));
const newId = () => randomBytes(16).toString('hex');
const failure = (status: number, type: string) => ({
  status,
  headers: { 'x-amzn-ErrorType': type },
  body: { message: type },
});

/** Baseline JPEG is kept as it is, and the rest becomes lossless HTJ2K. */
async function toStored(file: Buffer, spoil: boolean) {
  const { dataset, transferSyntax } = parseHeader(file);
  const image = openImage(file);
  const [study, series, uid] = (['StudyInstanceUID', 'SeriesInstanceUID', 'SOPInstanceUID'] as const).map((keyword) =>
    textOf(dataset, keyword)!,
  );
  const names = { study: study!, series: series!, uid: uid! };
  const withIds = (frames: Buffer[]) => new Map(frames.map((frame) => [newId(), frame]));
  if (transferSyntax === JPEG) return { ...names, file, transferSyntax, frames: withIds(image.storedFrames) };

  const { columns: width, rows: height, samplesPerPixel: componentCount, bitsAllocated: bitsPerSample } = image.layout;
  const [isSigned, isColour] = [numberOf(dataset, 'PixelRepresentation') === 1, componentCount === 3];
  const codec = await loadCodec();
  const frames = await Array.fromAsync(image.samples(0, image.frameCount), ({ data }) => {
    const encoder = new codec.HTJ2KEncoder();
    const pixels = encoder.getDecodedBuffer({
      width,
      height,
      bitsPerSample,
      componentCount,
      isSigned,
      isUsingColorTransform: isColour,
    });
    pixels.set(data);
    if (spoil) pixels[0] ^= 1;
    encoder.encode();
    const frame = Buffer.from(encoder.getEncodedBuffer());
    encoder.delete();
    return frame;
  });
  const colour = isColour && { [TAGS.PhotometricInterpretation]: { vr: 'CS', Value: ['YBR_RCT'] } };
  const transcoded = Buffer.concat([
    fileStart({ sopClassUid: textOf(dataset, 'SOPClassUID')!, sopInstanceUid: names.uid, transferSyntax: HTJ2K }),
    encodeDataset({ ...dataset, ...colour }),
    elementHead(TAGS.PixelData, 'OB', UNDEFINED_LENGTH, EXPLICIT),
    ...[Buffer.alloc(0), ...frames].map((fragment) => withHead(ITEM, '', fragment)),
    elementHead(SEQUENCE_END, '', 0, EXPLICIT),
  ]);
  return { ...names, file: transcoded, transferSyntax: HTJ2K, frames: withIds(frames) };
}

type Instance = Awaited<ReturnType<typeof toStored>>;

/** Signature Version 4, worked out here and not by the SDK. */
function isSignedWith(secret: string, { method, headers }: IncomingMessage, url: URL, body: Buffer) {
  const [, scope = '', names = '', signature] =
    /\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization ?? '') ?? [];
  url.searchParams.sort();
  const signed = names.split(';').map((name) => `${name}:${String(headers[name])}\n`);
  const canonical = [method, url.pathname, url.search.slice(1), signed.join(''), names, hash('sha256', body)].join(
    '\n',
  );
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, hash('sha256', canonical)].join('\n');
  const expected = [...scope.split('/'), text].reduce(
    (key, part) => createHmac('sha256', key).update(part).digest(),
    Buffer.from(`AWS4${secret}`),
  );
  return scope.endsWith(`/${REGION}/medical-imaging/aws4_request`) && expected.toString('hex') === signature;
}

export async function startHealthImaging(s3: S3Server) {
  const { bucket: Bucket, accessKeyId, secretAccessKey } = s3.settings;
  const datastoreId = newId();
  /** One for each series. */
  const imageSets = new Map<string, Map<string, Instance>>();
  const jobs = new Map<string, { jobId: string; jobStatus: string; message?: string }>();
  const faults = {
    refused: new Set<string>(),
    spoilt: new Set<string>(),
    throttled: 0,
    failsImports: false,
    isDown: false,
    /** Metadata is padded to this length. */
    metadataBytes: 0,
  };
  const calls: string[] = [];
  const firstOf = (id: string) => imageSets.get(id)!.values().next().value!;

  async function runImport(jobId: string, { inputS3Uri, outputS3Uri }: Record<string, string>) {
    const keyOf = (uri: string) => uri.replace(`s3://${Bucket}/`, '');
    const touched = new Set<string>();
    for (const Key of await keysIn(s3, keyOf(inputS3Uri!))) {
      const file = Buffer.from(await (await s3.client.getObject({ Bucket, Key })).Body!.transformToByteArray());
      const uid = textOf(parseHeader(file).dataset, 'SOPInstanceUID')!;
      if (faults.refused.has(uid)) continue;
      const instance = await toStored(file, faults.spoilt.has(uid));
      const isItsSet = (id: string) => firstOf(id).series === instance.series && firstOf(id).study === instance.study;
      const id = imageSets.keys().find(isItsSet) ?? newId();
      imageSets.set(id, (imageSets.get(id) ?? new Map()).set(uid, instance));
      touched.add(id);
    }
    const jobSummary = { jobId, imageSetsSummary: [...touched].map((imageSetId) => ({ imageSetId })) };
    const Key = `${keyOf(outputS3Uri!)}${datastoreId}-DicomImport-${jobId}/job-output-manifest.json`;
    await s3.client.putObject({ Bucket, Key, Body: JSON.stringify({ jobSummary }) });
  }

  function startJob(request: Record<string, string>) {
    const jobId = hash('md5', request.clientToken!);
    if (!/^[\w-]{1,64}$/.test(request.clientToken!) || !request.dataAccessRoleArn)
      return failure(400, 'ValidationException');
    if (!jobs.has(jobId)) {
      jobs.set(
        jobId,
        faults.failsImports
          ? { jobId, jobStatus: 'FAILED', message: 'The role cannot read the bucket.' }
          : { jobId, jobStatus: 'IN_PROGRESS' },
      );
      if (!faults.failsImports)
        void runImport(jobId, request).then(() => jobs.set(jobId, { jobId, jobStatus: 'COMPLETED' }));
    }
    return { body: { datastoreId, jobId, jobStatus: 'SUBMITTED' } };
  }

  function search(query: URLSearchParams, { filters }: any) {
    if (Number(query.get('maxResults')) > 50) return failure(400, 'ValidationException');
    const study = filters[0].values[0].DICOMStudyInstanceUID;
    const [from, ids] = [
      Number(query.get('nextToken')),
      [...imageSets.keys()].filter((id) => firstOf(id).study === study),
    ];
    const imageSetsMetadataSummaries = ids.slice(from, from + PAGE).map((imageSetId) => ({
      imageSetId,
      version: 1,
      isPrimary: true,
      DICOMTags: { DICOMStudyInstanceUID: study, DICOMSeriesInstanceUID: firstOf(imageSetId).series },
    }));
    return {
      body: { imageSetsMetadataSummaries, ...(from + PAGE < ids.length && { nextToken: String(from + PAGE) }) },
    };
  }

  function metadata(id: string) {
    const { study, series } = firstOf(id);
    const instances = [...imageSets.get(id)!].map(([uid, { transferSyntax, frames }]) => [
      uid,
      { StoredTransferSyntaxUID: transferSyntax, ImageFrames: [...frames.keys()].map((ID) => ({ ID })) },
    ]);
    const Study = {
      DICOM: { StudyInstanceUID: study },
      Series: { [series]: { Instances: Object.fromEntries(instances) } },
    };
    const json = JSON.stringify({ SchemaVersion: '1.1', DatastoreID: datastoreId, ImageSetID: id, Study });
    return { headers: { 'Content-Encoding': 'gzip' }, body: gzipSync(json.padEnd(faults.metadataBytes)) };
  }

  function reply(incoming: IncomingMessage, bytes: Buffer): { status?: number; headers?: object; body: unknown } {
    const url = new URL(incoming.url!, 'http://stand-in.invalid');
    const call = `${incoming.method} ${url.pathname.replace(datastoreId, 'D')}`;
    const request = bytes.length > 0 && JSON.parse(bytes.toString());
    const missing = failure(404, 'ResourceNotFoundException');
    calls.push(call);
    if (!isSignedWith(secretAccessKey, incoming, url, bytes)) return failure(403, 'AccessDeniedException');
    if (faults.isDown) return failure(500, 'InternalServerException');
    if (faults.throttled > 0 && faults.throttled--) return failure(429, 'ThrottlingException');
    if (call === 'GET /datastore/D')
      return { body: { datastoreProperties: { datastoreId, datastoreStatus: 'ACTIVE' } } };
    if (call === 'POST /startDICOMImportJob/datastore/D') return startJob(request);
    if (call.startsWith('GET /getDICOMImportJob/datastore/D/job/'))
      return { body: { jobProperties: jobs.get(call.slice(-32)) } };
    if (call === 'POST /datastore/D/searchImageSets') return search(url.searchParams, request);

    const [, id = url.searchParams.get('imageSetId') ?? '', action] =
      /^POST \/datastore\/D\/imageSet\/(\w+)\/(\w+)$/.exec(call) ?? [];
    const instances = [...(imageSets.get(id)?.values() ?? [])];
    if (instances.length === 0) return missing;
    if (action === 'getImageSetMetadata') return metadata(id);
    if (action === 'deleteImageSet')
      return { body: imageSets.delete(id) && { imageSetId: id, imageSetState: 'LOCKED' } };
    const found =
      action === 'getImageFrame'
        ? instances.map(({ frames }) => frames.get(request.imageFrameId)).find(Boolean)
        : incoming.headers.accept === 'application/dicom; transfer-syntax=*' &&
          instances.find(
            ({ study, series, uid }) => call === `GET /datastore/D/studies/${study}/series/${series}/instances/${uid}`,
          )?.file;
    return found ? { headers: { 'Content-Type': action ? 'image/jph' : 'application/dicom' }, body: found } : missing;
  }

  async function handle(incoming: IncomingMessage, answer: ServerResponse) {
    const { status = 200, headers, body } = reply(incoming, await buffer(incoming));
    answer.writeHead(status, { 'Content-Type': 'application/json', ...headers });
    answer.end(body instanceof Buffer ? body : JSON.stringify(body));
  }

  const server = createServer((incoming, answer) => void handle(incoming, answer)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const settings = {
    name: 'Test datastore',
    datastoreId,
    arn: `arn:aws:medical-imaging:${REGION}:000000000000:datastore/${datastoreId}`,
    importBucket: Bucket,
    importRoleArn: 'arn:aws:iam::000000000000:role/import',
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    s3Endpoint: s3.settings.endpoint,
    accessKeyId,
    secretAccessKey,
  };

  /** Makes it the clinic's image store, and answers our record of it. */
  async function serve({ admin, site }: Clinic) {
    const datastore = await admin.post('/api/entity/AhiDatastoreEntity', settings);
    await admin.put(`/api/entity/SiteEntity/${site.id}`, { ahiDatastoreId: datastore.id, healthImaging: true });
    return datastore;
  }
  return { settings, imageSets, faults, calls, serve, close: () => server.close().closeAllConnections() };
}
