import { instantAt, localDate } from '@chordae/domain/dates.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { USUAL_SLEEP } from '@chordae/domain/holter/ambulatory.ts';
import { refresh } from '@chordae/domain/reports/draft.ts';
import { chooseOption } from '@chordae/domain/reports/edits.ts';
import { SLOTS, type DocumentType } from '@chordae/domain/study-documents.ts';
import type { Store } from '../../data/store.ts';
import { actorOf } from '../../platform/identity/actors.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { readAmbulatoryCsv } from '../holter/ambulatory-csv.ts';
import { reportState, workingReport } from '../reports/report-state.ts';
import { saveReport } from '../reports/save.ts';
import { attachDocument } from '../study-documents/attach.ts';
import { receiveDocument } from '../study-documents/receive.ts';
import { CARDIOLOGIST, REFERRERS, SITES } from './cast.ts';
import { HOLTER_CASES, pressureCsv, testDataOf, type HolterCase } from './holter-cases.ts';
import { beats, recorderPrintout, type Printout } from './recorder-printout.ts';

async function storeOf({ system, storeFor }: Platform, email: string): Promise<Store | undefined> {
  const user = await system.find(User, { email });
  return user && storeFor(await actorOf(system, user, true));
}

async function documentsOf(
  plan: HolterCase,
  patient: Printout['patient'],
  day: string,
): Promise<[DocumentType, string, Buffer][]> {
  const sheet = (title: string, facts: Printout['facts'], strips: Printout['strips'] = []): Promise<Buffer> =>
    recorderPrintout({ title, patient, facts, strips });
  const hasDiary = plan.diary && SLOTS[plan.studyType].offered.includes('HOLTER_DIARY');
  return [
    ['HOLTER_REFERRAL', 'referral.pdf', await sheet('Referral', [['Reason', plan.clinicalDetails]])],
    ['HOLTER_ECG', 'resting-ecg.pdf', await sheet('Resting ECG', [], [['Lead II', beats('N', 72, 10)]])],
    ...(hasDiary
      ? [
          ['HOLTER_DIARY', 'diary.pdf', await sheet('Patient diary', plan.diary ?? [])] satisfies [
            DocumentType,
            string,
            Buffer,
          ],
        ]
      : []),
    ['HOLTER_REPORT', 'recorder-summary.pdf', await testDataOf(plan, patient, day)],
  ];
}

async function writeFindings(store: Store, studyId: string, plan: HolterCase, day: string): Promise<void> {
  const state = await reportState(store, studyId);
  const report = workingReport(state);
  const ambulatory =
    plan.studyType === 'AMBULATORY_BP' ? { ...readAmbulatoryCsv(pressureCsv(day), day), ...USUAL_SLEEP } : undefined;
  let content = refresh({ ...report.reportDataGenerated, entries: plan.entries, ambulatory }, state.context);
  for (const [id, option] of Object.entries(plan.choices))
    content = refresh(chooseOption(content, state.context, id, option), state.context);
  await saveReport(store, studyId, { ...report, reportDataGenerated: content, reportStatus: 'PROVISIONAL' });
}

/** Takes a Holter-like study as far as its case says, through the same workflows as the staff. */
export const addDemoHolter = defineJob<{ index: number; today: string }>({
  kind: 'addDemoHolter',
  concurrency: 1,
  async run({ index, today }, { platform }) {
    const plan = HOLTER_CASES[index];
    const site = await platform.system.find(Site, { aETitle: SITES.harbour.aETitle });
    const [scientist, doctor] = [
      await storeOf(platform, 'scientist@demo.example'),
      await storeOf(platform, CARDIOLOGIST.email),
    ];
    if (!plan || !site || !scientist || !doctor) return;
    const { studyType, clinicalDetails, urgent, reportStatus, correspondence, entries } = plan;
    const identity = { patientId: `DEMO${2001 + index}`, name: `${plan.patient.firstName} ${plan.patient.lastName}` };
    if (await platform.system.count(Patient, { siteId: site.id, patientId: identity.patientId })) return;

    const studyDate = instantAt(today, '09:00', site.timeZone, -Math.ceil(entries.recordingDays ?? 2));
    const day = localDate(studyDate, site.timeZone);
    const studyId = await scientist.transaction(async (store) => {
      const patient = await store.create(Patient, { ...plan.patient, ...identity, siteId: site.id });
      const details = { studyType, studyDate, clinicalDetails, urgent, assignedDoctor: 'Dr Cora Demo' };
      const { id } = await store.create(Study, { ...details, patientId: patient.id });
      const { prefix, firstName, lastName, providerNumber } = REFERRERS[index % REFERRERS.length]!;
      const referrer = { prefix, firstName, lastName, providerNumber };
      await store.create(Doctor, { ...referrer, studyId: id, doctorType: 'REFERRING' });
      return id;
    });
    for (const [fileType, fileName, pdf] of await documentsOf(plan, identity, day)) {
      await attachDocument(scientist, studyId, fileType, await receiveDocument(platform, [pdf], { fileName }));
    }
    await writeFindings(scientist, studyId, plan, day);
    if (reportStatus === 'AWAITING_CARDIOLOGIST_CONFIRMATION') return;
    await saveReport(doctor, studyId, {
      ...workingReport(await reportState(doctor, studyId)),
      reportStatus,
      correspondence,
    });
  },
});
