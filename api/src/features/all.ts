import type { Feature } from '../platform/feature.ts';
import { about } from './about/feature.ts';
import { accounts } from './accounts/feature.ts';
import { archive } from './archive/feature.ts';
import { apiTokens } from './api-tokens/feature.ts';
import { arrivals } from './arrivals/feature.ts';
import { audit } from './audit/feature.ts';
import { criticalFindings } from './critical-findings/feature.ts';
import { delivery } from './delivery/feature.ts';
import { demo } from './demo/feature.ts';
import { devices } from './devices/feature.ts';
import { dicomWeb } from './dicom-web/feature.ts';
import { documents } from './documents/feature.ts';
import { ecg } from './ecg/feature.ts';
import { entities } from './entities/feature.ts';
import { fhir } from './fhir/feature.ts';
import { graphql } from './graphql/feature.ts';
import { healthImaging } from './health-imaging/feature.ts';
import { holter } from './holter/feature.ts';
import { housekeeping } from './housekeeping/feature.ts';
import { images } from './images/feature.ts';
import { insight } from './insight/feature.ts';
import { jobs } from './jobs/feature.ts';
import { mail } from './mail/feature.ts';
import { measurementService } from './measurement-service/feature.ts';
import { measurements } from './measurements/feature.ts';
import { measuring } from './measuring/feature.ts';
import { openApi } from './openapi/feature.ts';
import { pacs } from './pacs/feature.ts';
import { patients } from './patients/feature.ts';
import { modalityWorklist } from './orders/worklist.ts';
import { outgoing } from './downloads/feature.ts';
import { reconciliation } from './reconciliation/feature.ts';
import { regrouping } from './regrouping/feature.ts';
import { orders } from './orders/feature.ts';
import { referrers } from './referrers/feature.ts';
import { recorders } from './recorders/feature.ts';
import { reports } from './reports/feature.ts';
import { security } from './security/feature.ts';
import { sessions } from './sessions/feature.ts';
import { setup } from './setup/feature.ts';
import { shares } from './shares/feature.ts';
import { siteAccess } from './site-access/feature.ts';
import { sites } from './sites/feature.ts';
import { status } from './status/feature.ts';
import { tasks } from './tasks/feature.ts';
import { studyDocuments } from './study-documents/feature.ts';
import { uploads } from './uploads/feature.ts';
import { worklist } from './worklist/feature.ts';

export const FEATURES: Feature[] = [
  // Before the features whose `/:id` would take its named paths.
  patients,
  sessions,
  // Before the study's own route, which would take `logbook` for an id.
  insight,
  worklist,
  accounts,
  mail,
  sites,
  siteAccess,
  devices,
  measurements,
  measurementService,
  measuring,
  arrivals,
  uploads,
  reconciliation,
  regrouping,
  outgoing,
  archive,
  healthImaging,
  images,
  housekeeping,
  reports,
  holter,
  recorders,
  ecg,
  dicomWeb,
  setup,
  demo,
  documents,
  delivery,
  pacs,
  fhir,
  apiTokens,
  referrers,
  orders,
  modalityWorklist,
  criticalFindings,
  studyDocuments,
  shares,
  audit,
  jobs,
  tasks,
  graphql,
  openApi,
  about,
  status,
  // After every hook that reads a credential as it was entered.
  security,
  // Last, so that a feature's own route at the same path wins.
  entities,
];

/** All that runs where `ROLE` is `orthanc`. */
export const BESIDE_ORTHANC: Feature[] = [modalityWorklist, status, { health: arrivals.health }];
