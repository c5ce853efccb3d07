import { todayIn } from '@chordae/domain/dates.ts';
import { GENDERS, keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict, forbidden, invalid, invalidField } from '@chordae/domain/errors.ts';
import { birthDateProblem, CART_TYPES, REQUIRED } from '@chordae/domain/patients.ts';
import Type, { type Static, type TObject } from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { userOf } from '../accounts/current-user.ts';
import { studyTypesAt } from '../sites/services.ts';

const text = Type.String({ maxLength: 100 });

const studyFields = {
  studyType: Type.Enum(keysOf(STUDY_TYPES)),
  urgent: Type.Boolean({ default: false }),
  clinicalDetails: Type.String(),
  referrerPrefix: text,
  referrerFirstName: text,
  referrerLastName: text,
  referrerProviderNumber: Type.Optional(Type.String({ maxLength: 32 })),
  referrerId: Type.Optional(text),
};

function refuseBlanks(body: object): void {
  const blanks = Object.entries(REQUIRED).filter(([field]) => Reflect.get(body, field)?.trim() === '');
  if (blanks.length > 0) throw invalid(blanks.map(([field, message]) => ({ field, message })));
}

async function addStudy(
  store: Store,
  patient: Row<typeof Patient>,
  body: Static<TObject<typeof studyFields>>,
): Promise<object> {
  const { studyType, urgent, clinicalDetails } = body;
  const isOffered = !CART_TYPES.includes(studyType) && (await studyTypesAt(store, patient.siteId)).includes(studyType);
  if (!isOffered && !userOf(store).superAdmin) {
    throw invalidField('studyType', `${STUDY_TYPES[studyType]} cannot be registered by hand at this site`);
  }
  const studyDate = new Date().toISOString();
  const study = await store.create(Study, { patientId: patient.id, studyType, studyDate, urgent, clinicalDetails });
  await store.create(Doctor, {
    studyId: study.id,
    doctorType: 'REFERRING',
    prefix: body.referrerPrefix,
    firstName: body.referrerFirstName,
    lastName: body.referrerLastName,
    providerNumber: body.referrerProviderNumber,
    referrerId: body.referrerId,
  });
  return store.present(Study, study);
}

/** The patient whom an id now names at a site. Ids that differ only in case are one person's, mistyped. */
async function holderOf(store: Store, siteId: string, typed: string): Promise<{ id?: string; deleted?: true }> {
  await store.get(Site, siteId);
  const id = typed.trim();
  const patient = await store
    .elevated()
    .find(Patient, { siteId, patientId: { $in: [id, id.toUpperCase(), id.toLowerCase()] } });
  if (!patient) return {};
  return patient.deletedAt && !patient.mergedIntoId ? { deleted: true } : { id: patient.mergedIntoId ?? patient.id };
}

export const registerRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/PatientEntity/ValidatePatientId/:patientId/:siteId',
    access: 'user',
    documented: { summary: 'The `id` of the patient who has this patient id at the site, if any' },
    handle: ({ store, params }) => holderOf(store, params.siteId, params.patientId),
  }),
  route({
    method: 'POST',
    path: '/api/entity/PatientEntity/NewPatient',
    access: 'user',
    documented: { summary: 'Register a patient with their first study. Answers the study' },
    body: Type.Object({
      siteId: text,
      patientId: Type.String({ maxLength: 64 }),
      firstName: text,
      lastName: text,
      dob: Type.String({ format: 'date' }),
      gender: Type.Enum(keysOf(GENDERS)),
      ...studyFields,
    }),
    handle: ({ store: caller, body }) =>
      caller.transaction(async (store) => {
        refuseBlanks(body);
        const { siteId, patientId, firstName, lastName, dob, gender } = body;
        const { timeZone } = await store.get(Site, siteId);
        if (!store.may(Patient, 'register', { siteId })) throw forbidden();
        const problem = birthDateProblem(dob, todayIn(timeZone));
        if (problem) throw invalidField('dob', problem);
        const { id, deleted } = await holderOf(store, siteId, patientId);
        if (id) throw conflict('PATIENT_EXISTS', 'Patient already exists', { id });
        if (deleted) throw invalidField('patientId', 'A deleted patient has this ID. A super admin can restore them.');
        const name = `${firstName.trim()} ${lastName.trim()}`;
        return addStudy(
          store,
          await store.create(Patient, { siteId, patientId, name, firstName, lastName, dob, gender }),
          body,
        );
      }),
  }),
  route({
    method: 'POST',
    path: '/api/entity/PatientEntity/:id/NewStudy',
    access: 'user',
    documented: { summary: 'Register a study with its referrer' },
    body: Type.Object(studyFields),
    handle: ({ store: caller, params, body }) =>
      caller.transaction(async (store) => {
        refuseBlanks(body);
        return addStudy(store, await store.get(Patient, params.id, { action: 'register', lock: true }), body);
      }),
  }),
];
