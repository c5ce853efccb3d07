import { localDate } from '@chordae/domain/dates.ts';
import { clinicalAreaOf, type Distribution } from '@chordae/domain/delivery.ts';
import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { CLINICAL_AREAS } from '@chordae/domain/entities/deliveries.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, forbidden, invalid } from '@chordae/domain/errors.ts';
import { asDoctor, asProvider, FoundProvider } from '@chordae/domain/referrers.ts';
import { MAX_COPIES } from '@chordae/domain/reports/content.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { reportFileName } from '@chordae/domain/reports/file-name.ts';
import Type, { type Static } from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { userOf } from '../accounts/current-user.ts';
import { deliveriesOf, followsAnotherVersion, queueDeliveries } from './queue-deliveries.ts';
import { noProvider, presentAll } from './send-routes.ts';
import { amendFirst, signedVersionOf, versionToSend } from './signed-version.ts';

const date = Type.String({ format: 'date' });
const Request = Type.Object({
  studyId: Type.String(),
  to: Type.Optional(FoundProvider),
  cc: Type.Optional(Type.Array(FoundProvider, { maxItems: MAX_COPIES })),
  documentTitle: Type.Optional(Type.String({ pattern: '\\S', maxLength: 200 })),
  clinicalArea: Type.Optional(Type.Enum(keysOf(CLINICAL_AREAS))),
  fromProviderNo: Type.Optional(Type.String({ format: 'provider-number', maxLength: 32 })),
  correction: Type.Optional(Type.Boolean()),
  reportDetails: Type.Optional(
    Type.Partial(
      Type.Object({
        firstName: Type.String(),
        surname: Type.String(),
        dob: date,
        requestDate: date,
        observationDate: date,
      }),
    ),
  ),
});
type Request = Static<typeof Request>;

function patientOf({ patient }: ReportDocument): Distribution['patient'] {
  const { lastName, firstName, middleName, name, gender, dob } = patient;
  return { surname: lastName ?? name, firstName: firstName ?? '', middleName: middleName ?? '', gender, dob };
}

async function messagingObstacle(store: Store, siteId: string): Promise<string | null> {
  const { superAdmin, sites } = userOf(store);
  const { siteName, hl7MessagingEnabled } = await store.get(Site, siteId);
  if (superAdmin) return null;
  if (!hl7MessagingEnabled) return `HL7 messaging is not enabled for ${siteName}.`;
  const isEnabled = sites.some((grant) => grant.siteId === siteId && grant.hl7MessagingEnabled);
  return isEnabled ? null : `HL7 messaging is not enabled for you at ${siteName}.`;
}

async function distributionOf(store: Store, studyId: string): Promise<Distribution> {
  const study = await store.get(Study, studyId);
  const { id: reportId, signedDocument: document } = await signedVersionOf(store, studyId);
  const { siteName, hL7ProviderId } = await store.get(Site, study.siteId);
  const { referrer, copies, signature, title } = document;
  return {
    reportId,
    fileName: reportFileName(document),
    patient: patientOf(document),
    doctor: (signature as NonNullable<typeof signature>).doctor,
    documentTitles: [...new Set([title, STUDY_TYPES[document.study.studyType], 'Cardiology Report'])],
    clinicalArea: clinicalAreaOf(document.study.studyType),
    observationDate: localDate(document.study.studyDate, document.site.timeZone),
    to: referrer && asProvider(referrer),
    cc: copies.map(asProvider),
    correction: followsAnotherVersion(await deliveriesOf(store, studyId), reportId),
    hL7ProviderId,
    obstacle:
      (store.may(Study, 'send', study) ? null : 'You need full access to send reports.') ??
      (await messagingObstacle(store, study.siteId)) ??
      (hL7ProviderId ? amendFirst(study) : noProvider(siteName)),
  };
}

/** The message's header decides whose record the PDF is filed in, so the two must name one patient. */
function refuseOtherPatient(document: ReportDocument, given: Request['reportDetails'] = {}): void {
  const signed = patientOf(document);
  const differing = (['firstName', 'surname', 'dob'] as const).filter(
    (name) => given[name] !== undefined && given[name].trim().toUpperCase() !== (signed[name] ?? '').toUpperCase(),
  );
  const message = 'This differs from the signed report. Correct the patient and amend the report.';
  if (differing.length > 0) throw invalid(differing.map((name) => ({ field: `reportDetails.${name}`, message })));
}

async function distribute(store: Store, request: Request, providerId?: string): Promise<object> {
  const { studyId, to, cc = [], correction, documentTitle, clinicalArea, fromProviderNo, reportDetails } = request;
  const report = await versionToSend(store, studyId);
  const obstacle = await messagingObstacle(store, report.siteId);
  if (obstacle) throw forbidden(obstacle);
  const site = await store.get(Site, report.siteId);
  const hL7ProviderId = providerId ?? site.hL7ProviderId;
  if (!hL7ProviderId) throw conflict('NO_PROVIDER', noProvider(site.siteName));
  // Only a super admin can read a provider, and so name another than the site's.
  if (hL7ProviderId !== site.hL7ProviderId) await store.get(HL7Provider, hL7ProviderId);
  refuseOtherPatient(report.signedDocument, reportDetails);

  const { referrer, copies } = report.signedDocument;
  const recipients = [to ? asDoctor(to) : (referrer ?? []), to || request.cc ? cc.map(asDoctor) : copies].flat();
  const { requestDate, observationDate } = reportDetails ?? {};
  const details = { documentTitle, clinicalArea, fromProviderNo, requestDate, observationDate };
  return presentAll(store, await queueDeliveries(store, report, { recipients, hL7ProviderId, correction, details }));
}

const STUDIES = '/api/entity/StudyEntity';
const sending = { method: 'POST', access: 'user', body: Request } as const;

export const distributeRoutes: Route[] = [
  route({
    method: 'GET',
    path: `${STUDIES}/:id/distribution`,
    access: 'user',
    documented: { summary: 'What a message of the signed report would say, and to whom' },
    handle: ({ store, params }) => distributionOf(store, params.id),
  }),
  route({
    method: 'GET',
    path: `${STUDIES}/ReportingDoctorProviderNo/:id`,
    access: 'user',
    documented: { summary: 'The provider number that the report was signed with', answerType: 'text/plain' },
    handle: async ({ store, params }) => (await distributionOf(store, params.id)).doctor.providerNumber ?? '',
  }),
  route({
    ...sending,
    path: `${STUDIES}/hl7message`,
    documented: { summary: 'Send the signed report to chosen recipients, by the site’s provider' },
    handle: ({ store, body }) => store.transaction((tx) => distribute(tx, body)),
  }),
  route({
    ...sending,
    path: `${STUDIES}/hl7message/:providerId`,
    documented: { summary: 'Send the signed report to chosen recipients, by this provider' },
    handle: ({ store, body, params }) => store.transaction((tx) => distribute(tx, body, params.providerId)),
  }),
];
