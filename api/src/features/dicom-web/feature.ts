import type { TSchema } from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import type { Route } from '../../platform/route.ts';
import { retrieveBulkData, retrieveFiles, retrieveFrames, retrieveMetadata } from './retrieve.ts';
import { ScopeQuery, SearchQuery, type DicomWebCall } from './scope.ts';
import { INSTANCES, search, SERIES, STUDIES } from './search.ts';

const ROOTS = ['/dicom-web', '/dicom-web/of-study/:studyId'];

function get(paths: string[], query: TSchema, handler: (call: DicomWebCall) => Promise<void>): Route[] {
  const handle = handler as Route['handle'];
  return ROOTS.flatMap((root) =>
    paths.map((path): Route => ({
      method: 'GET',
      path: root + path,
      access: 'reader',
      orApiToken: true,
      query,
      handle,
    })),
  );
}

const study = '/studies/:study';
const series = `${study}/series/:series`;
const instance = `${series}/instances/:instance`;

export const dicomWeb: Feature = {
  routes: [
    get(['/studies'], SearchQuery, (call) => search(call, STUDIES)),
    get(['/series', `${study}/series`], SearchQuery, (call) => search(call, SERIES)),
    get(['/instances', `${study}/instances`, `${series}/instances`], SearchQuery, (call) => search(call, INSTANCES)),
    get([study, series, instance], ScopeQuery, retrieveFiles),
    get([`${study}/metadata`, `${series}/metadata`, `${instance}/metadata`], ScopeQuery, retrieveMetadata),
    get([`${instance}/frames/:frames`], ScopeQuery, retrieveFrames),
    get([`${instance}/bulk/:path`], ScopeQuery, retrieveBulkData),
  ].flat(),
};
