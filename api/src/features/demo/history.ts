// Twelve weeks of fictional work, so that the site's figures, the logbook and the sessions have something to show.
import { instantAt } from '@chordae/domain/dates.ts';
import type { StudyType } from '@chordae/domain/entities/choices.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Session } from '@chordae/domain/entities/sessions.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { addDays } from '@chordae/domain/insight/periods.ts';
import { mergeSentences } from '@chordae/domain/reports/edits.ts';
import { reportData } from '@chordae/domain/reports/text.ts';
import { COUNTED_AS } from '@chordae/domain/sessions.ts';
import { HOUR_MS, MINUTE_MS } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';
import { defineJob } from '../../platform/job.ts';
import { renderSignedReport } from '../documents/signed-documents.ts';
import { documentOf } from '../reports/draft-document.ts';
import { reportState, workingContent } from '../reports/report-state.ts';
import { CARDIOLOGIST, REFERRERS, SITES } from './cast.ts';

type Person = Row<typeof User>;

const DAYS = 84;
const TRAINEE = 'Tria Demo';
const TYPES: StudyType[] = [
  'ECHO',
  'ECHO',
  'STRESS_ECHO',
  'ECHO',
  'PAEDIATRIC_ECHO',
  'ECHO',
  'TRANSOESOPHAGEAL_ECHO',
  'ECHO',
  'STRESS_ECHO',
  'ECHO',
  'DOBUTAMINE_STRESS_ECHO',
];
const HOURS_TO_SIGN = [3, 26, 5.5, 20, 2, 30, 7, 23, 44, 4, 28, 70, 6];
const FAMILY_NAMES = ['Archive', 'Bygone', 'Earlier', 'Former', 'Olden', 'Prior', 'Yester'];
const GIVEN_NAMES = ['Ada', 'Ben', 'Cleo', 'Dev', 'Esme', 'Finn', 'Gita', 'Hugo', 'Iris', 'Joss'];

const nth = <Item>(items: Item[], index: number): Item => items[index % items.length] as Item;

/** A signed version as of that moment. Its PDF waits until the clinic is filled, unless someone asks for it. */
async function signInThePast(store: Store, studyId: string, doctor: Person, signedAt: string): Promise<void> {
  const state = await reportState(store, studyId);
  const { template } = state.context;
  const normal = template.sentenceTemplates['Normal study'];
  const blank = workingContent(state);
  const content = normal ? mergeSentences(blank, state.context, 'Normal study', normal) : blank;
  const name = { prefix: doctor.prefix, firstName: doctor.firstname, lastName: doctor.lastname, suffix: null };
  const signer = { ...name, name: doctor.name ?? '', providerNumber: doctor.providerNumber };
  const report = await store.create(Report, {
    studyId,
    version: 1,
    reportStatus: 'CONFIRMED',
    reportingDoctor: doctor.id,
    authorName: doctor.name,
    reportDataGenerated: content,
    reportData: reportData(content, template),
    signedDocument: {
      ...(await documentOf(store, state, content)),
      signature: { doctor: signer, signedAt, amendmentReason: null },
    },
  });
  await store.backdate(Report, report.id, signedAt);
  await store.enqueue(renderSignedReport, { reportId: report.id }, { delayMs: 10 * MINUTE_MS });
  await store.update(Study, studyId, {
    reportStatus: 'CONFIRMED',
    reportingDoctorId: doctor.id,
    firstSignedAt: signedAt,
    distributed: true,
  });
}

async function addPastStudy(
  store: Store,
  site: Row<typeof Site>,
  doctor: Person,
  day: string,
  number: number,
  delay: number,
): Promise<StudyType> {
  const studyType = nth(TYPES, number);
  const [firstName, lastName] = [nth(GIVEN_NAMES, number), nth(FAMILY_NAMES, number)];
  const ageInDays =
    studyType === 'PAEDIATRIC_ECHO' ? 900 + ((number * 131) % 4000) : 11_000 + ((number * 977) % 19_000);
  const patient = await store.create(Patient, {
    siteId: site.id,
    patientId: `DEMO${7000 + number}`,
    name: `${firstName} ${lastName}`,
    firstName,
    lastName,
    dob: addDays(day, -ageInDays),
    gender: number % 2 ? 'MALE' : 'FEMALE',
  });
  const studyDate = instantAt(day, `${8 + (number % 8)}:15`, site.timeZone);
  const { id } = await store.create(Study, {
    patientId: patient.id,
    studyType,
    studyDate,
    accessionNumber: `DA${7000 + number}`,
    clinicalDetails: 'A past demo study, kept without its images.',
    sonographer: 'Sonny Demo',
    trainee: number % 3 === 0 ? TRAINEE : null,
    assignedDoctor: doctor.name,
  });
  const { prefix, firstName: given, lastName: family, providerNumber } = nth(REFERRERS, number);
  await store.create(Doctor, {
    studyId: id,
    doctorType: 'REFERRING',
    prefix,
    firstName: given,
    lastName: family,
    providerNumber,
  });
  await store.backdate(Study, id, studyDate);
  const signedAt = Date.parse(studyDate) + nth(HOURS_TO_SIGN, number) * delay * HOUR_MS;
  if (signedAt < Date.now()) await signInThePast(store, id, doctor, new Date(signedAt).toISOString());
  else await store.update(Study, id, { urgent: number % 4 === 0 });
  return studyType;
}

/** One working day at a time, newest last. */
export const addDemoDay = defineJob<{ today: string; daysAgo: number }>({
  kind: 'addDemoDay',
  concurrency: 1,
  run: ({ today, daysAgo }, { platform: { system } }) =>
    system.transaction(async (store) => {
      const day = addDays(today, -daysAgo);
      const [harbour, valley] = [
        await store.find(Site, { aETitle: SITES.harbour.aETitle }),
        await store.find(Site, { aETitle: SITES.valley.aETitle }),
      ];
      const [doctor, scientist] = [
        await store.find(User, { email: CARDIOLOGIST.email }),
        await store.find(User, { email: 'scientist@demo.example' }),
      ];
      const first = daysAgo * 5;
      if (
        !harbour ||
        !valley ||
        !doctor ||
        !scientist ||
        (await store.count(Patient, { patientId: `DEMO${7000 + first}` }))
      )
        return;
      // The cardiologist was away for a fortnight, and the last few days are still being read.
      const delay = (daysAgo > 35 && daysAgo < 47) || daysAgo < 8 ? 3 : 1;
      const counts: Record<string, number> = {};
      for (let slot = 0; slot <= (daysAgo * 7) % 3; slot++) {
        const field = COUNTED_AS[await addPastStudy(store, harbour, doctor, day, first + slot, delay)]?.[0];
        if (field) counts[field] = (counts[field] ?? 0) + 1;
      }
      if (daysAgo % 2) await addPastStudy(store, valley, doctor, day, first + 4, delay);
      if (daysAgo > 28 || Object.keys(counts).length === 0) return;
      const session = {
        siteId: harbour.id,
        sessionType: 'SCANNING',
        sessionDate: day,
        sessionPeriod: 'FULL_DAY',
      } as const;
      await store.create(Session, {
        ...session,
        ...counts,
        userId: scientist.id,
        allComplete: true,
        reportsComplete: daysAgo > 7,
      });
    }),
});

/** The scientist keeps sessions, and a trainee works beside them. The days follow as jobs, once the first case with images is in. */
export async function addHistory(store: Store, harbour: string, today: string): Promise<void> {
  const trainee = await store.create(User, {
    email: 'trainee@demo.example',
    name: TRAINEE,
    userType: 'CARDIAC_SCIENTIST',
    status: 'ACTIVE',
    trainee: true,
  });
  await store.create(UserSiteAccess, {
    userId: trainee.id,
    siteId: harbour,
    accessLevel: 'FULL_ACCESS',
    featureSessions: true,
  });
  const userId = store.valuesOf(User, 'id', { email: 'scientist@demo.example' });
  for (const access of await store.list(UserSiteAccess, { where: { userId: { $in: userId } } })) {
    await store.update(UserSiteAccess, access.id, { featureSessions: true });
    const session = { userId: access.userId, siteId: harbour, sessionType: 'SCANNING' } as const;
    await store.create(Session, { ...session, sessionDate: today, sessionPeriod: 'FULL_DAY', open: true });
    await store.create(Session, { ...session, sessionDate: addDays(today, 2), sessionPeriod: 'AM' });
  }
  for (let daysAgo = DAYS; daysAgo >= 3; daysAgo--) {
    const isWeekend = new Date(addDays(today, -daysAgo)).getUTCDay() % 6 === 0;
    if (!isWeekend) await store.enqueue(addDemoDay, { today, daysAgo }, { delayMs: 10_000 });
  }
}
