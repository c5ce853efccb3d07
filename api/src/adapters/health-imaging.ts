import type {
  DICOMImportJobProperties,
  ImageSetsMetadataSummary,
  MedicalImagingClient,
} from '@aws-sdk/client-medical-imaging';
import { ApiError, tooLarge } from '@chordae/domain/errors.ts';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Config } from '../platform/config.ts';
import { guardedAgents } from '../platform/outbound/connections.ts';
import type { Original } from './orthanc/originals.ts';
import { s3Cause, TIME_LIMITS, type S3Address } from './s3.ts';

/** Plain data, so that a thread can be given it. */
export interface DatastoreAccess extends S3Address {
  config: Config;
  datastoreId: string;
}

export interface StoredInstance {
  datastore: DatastoreAccess;
  imageSetId: string;
  /** Its DICOMweb path, by the UIDs that it was imported under. */
  storeKey: string;
}

export interface ImageSetMetadata {
  Study: {
    DICOM: { StudyInstanceUID: string };
    Series: Record<string, { Instances: Record<string, { ImageFrames?: { ID: string }[] }> }>;
  };
}

type Sdk = typeof import('@aws-sdk/client-medical-imaging') & { client: MedicalImagingClient };

const LARGEST_PAGE = 50;
const LARGEST_METADATA_BYTES = 50_000_000;

const clients = new Map<string, MedicalImagingClient>();

/** The SDK signs, and tries again after throttling or a server's error. What is left is told in our shape. */
async function ask<Answer>(access: DatastoreAccess, call: (sdk: Sdk) => Promise<Answer>): Promise<Answer> {
  const sdk = await import('@aws-sdk/client-medical-imaging');
  const { region, endpoint, accessKeyId, secretAccessKey, config } = access;
  const settings = {
    region: region ?? undefined,
    ...(endpoint && { endpoint, disableHostPrefix: true }),
    ...(accessKeyId && secretAccessKey && { credentials: { accessKeyId, secretAccessKey } }),
  };
  const key = JSON.stringify(settings);
  const client =
    clients.get(key) ??
    new sdk.MedicalImagingClient({ ...settings, requestHandler: { ...TIME_LIMITS, ...guardedAgents(config) } });
  clients.set(key, client);
  try {
    return await call({ ...sdk, client });
  } catch (error) {
    if (error instanceof ApiError) throw error;
    const cause = s3Cause(error);
    const code = cause === 'ResourceNotFoundException' ? 'NOT_IN_HEALTH_IMAGING' : 'IMAGE_STORE_DOWN';
    throw new ApiError(503, code, `The call to HealthImaging failed: ${cause}.`);
  }
}

export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof ApiError && error.code === 'NOT_IN_HEALTH_IMAGING')) throw error;
}

export const instancePath = (study: string, series: string, instance: string): string =>
  `studies/${encodeURIComponent(study)}/series/${encodeURIComponent(series)}/instances/${encodeURIComponent(instance)}`;

/** Where the data store answers DICOMweb. */
export const dicomWebRoot = ({ endpoint, region, datastoreId }: DatastoreAccess): string =>
  `${endpoint?.replace(/\/$/, '') ?? `https://dicom-medical-imaging.${region}.amazonaws.com`}/datastore/${datastoreId}/`;

export const reachDatastore = (access: DatastoreAccess): Promise<string | undefined> =>
  ask(access, async ({ client, GetDatastoreCommand }) => {
    const { datastoreProperties } = await client.send(new GetDatastoreCommand({ datastoreId: access.datastoreId }));
    return datastoreProperties?.datastoreStatus;
  });

/** Answers the job's id. The same token gives the same job. */
export const startImport = (
  access: DatastoreAccess,
  job: { clientToken: string; dataAccessRoleArn: string; inputS3Uri: string; outputS3Uri: string },
): Promise<string> =>
  ask(access, async ({ client, StartDICOMImportJobCommand }) => {
    return (await client.send(new StartDICOMImportJobCommand({ ...job, datastoreId: access.datastoreId }))).jobId!;
  });

export const importJob = (access: DatastoreAccess, jobId: string): Promise<DICOMImportJobProperties> =>
  ask(access, async ({ client, GetDICOMImportJobCommand }) => {
    return (await client.send(new GetDICOMImportJobCommand({ datastoreId: access.datastoreId, jobId }))).jobProperties!;
  });

/** Every page of them. */
export const searchImageSets = (access: DatastoreAccess, studyUid: string): Promise<ImageSetsMetadataSummary[]> =>
  ask(access, async ({ client, paginateSearchImageSets }) => {
    const filters = [{ operator: 'EQUAL' as const, values: [{ DICOMStudyInstanceUID: studyUid }] }];
    const request = { datastoreId: access.datastoreId, searchCriteria: { filters } };
    const pages = await Array.fromAsync(paginateSearchImageSets({ client, pageSize: LARGEST_PAGE }, request));
    return pages.flatMap((page) => page.imageSetsMetadataSummaries ?? []);
  });

export const imageSetMetadata = (access: DatastoreAccess, imageSetId: string): Promise<ImageSetMetadata> =>
  ask(access, async ({ client, GetImageSetMetadataCommand }) => {
    const answer = await client.send(new GetImageSetMetadataCommand({ datastoreId: access.datastoreId, imageSetId }));
    const packed = await answer.imageSetMetadataBlob.transformToByteArray();
    const json = await promisify(gunzip)(packed, { maxOutputLength: LARGEST_METADATA_BYTES }).catch(
      (error: unknown) => {
        throw error instanceof RangeError ? tooLarge(LARGEST_METADATA_BYTES, 'metadata from HealthImaging') : error;
      },
    );
    return JSON.parse(json.toString()) as ImageSetMetadata;
  });

/** As it is stored. */
export const imageFrame = (access: DatastoreAccess, imageSetId: string, imageFrameId: string): Promise<Uint8Array> =>
  ask(access, async ({ client, GetImageFrameCommand }) => {
    const request = { datastoreId: access.datastoreId, imageSetId, imageFrameInformation: { imageFrameId } };
    return (await client.send(new GetImageFrameCommand(request))).imageFrameBlob.transformToByteArray();
  });

/** A whole DICOM file, in the transfer syntax in which it is stored. */
export const fetchInstance = ({ datastore, imageSetId, storeKey }: StoredInstance): Promise<Original> =>
  ask(datastore, async ({ client, GetImageFrameCommand }) => {
    // The SDK has no DICOMweb commands. One that also answers bytes is readdressed, and so is signed and retried.
    const { datastoreId } = datastore;
    const command = new GetImageFrameCommand({ datastoreId, imageSetId, imageFrameInformation: { imageFrameId: '' } });
    const { hostname, pathname } = new URL(dicomWebRoot(datastore) + storeKey);
    command.middlewareStack.add(
      (next) => (call) => {
        const headers = { accept: 'application/dicom; transfer-syntax=*' };
        const request = { method: 'GET', hostname, path: pathname, query: { imageSetId }, headers, body: undefined };
        Object.assign(call.request as object, request);
        return next(call);
      },
      { step: 'build', priority: 'high' },
    );
    const file = await (await client.send(command)).imageFrameBlob.transformToByteArray();
    return { length: file.length, body: [file] };
  });

export const deleteImageSet = (access: DatastoreAccess, imageSetId: string): Promise<unknown> =>
  ask(access, ({ client, DeleteImageSetCommand }) =>
    client.send(new DeleteImageSetCommand({ datastoreId: access.datastoreId, imageSetId })),
  ).catch(unlessMissing);
