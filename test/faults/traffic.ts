import { makeStudy } from '@chordae/phantom/study.ts';
import { setTimeout as pause } from 'node:timers/promises';
import type { Clinic } from '../support/clinic.ts';
import { CONFIRM, reportPath } from '../support/reports.ts';
import { storescu, stow } from '../support/send-dicom.ts';
import { dice, type Dice } from './dice.ts';

type PhantomFile = Awaited<ReturnType<typeof makeStudy>>['files'][number];

/** What the outside world was told, which the installation must then honour. */
export interface SentStudy {
  uid: string;
  patientId: string;
  accepted: PhantomFile[];
  /** The id of each signed version that the doctor was shown. */
  signatures: string[];
}

/** The referrer, whom the images name, and one copy. */
export const RECIPIENTS = 2;

/** Two carts, a browser that uploads and their doctors, who each try again until they are answered. */
export function startTraffic(clinic: Clinic, seed: number) {
  const { installation, site, doctor } = clinic;
  const { api } = doctor;
  const studies: SentStudy[] = [];
  const state = { isEnding: false, successes: 0, failures: 0, lastFailure: '' };

  async function insist<Result>(attempt: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        const result = await attempt();
        state.successes++;
        return result;
      } catch (error) {
        state.failures++;
        state.lastFailure = String(error);
        await pause(400);
      }
    }
  }

  const byCart = (title: string) => (file: PhantomFile) => storescu(installation, site.aETitle, [file], title);
  async function byUpload(file: PhantomFile) {
    const { status } = await stow(api, site.id, [file]);
    if (status !== 200) throw new Error(`The upload was answered with ${status}`);
  }

  /** When an answer is lost, the doctor reloads the report to see whether it was signed. */
  async function sign(studyId: string, { signatures }: SentStudy) {
    const { data: versions } = await api.get(`${reportPath(studyId)}/versions`);
    const signed = versions.filter(({ reportStatus }) => reportStatus === 'CONFIRMED');
    if (signed.length > signatures.length) return void signatures.push(signed[0].id);
    const report = await api.get(reportPath(studyId));
    const { status, body } = await api.send('POST', reportPath(studyId), {
      ...report,
      ...CONFIRM,
      version: versions[0]?.version ?? 0,
      amendmentReason: signatures.length > 0 ? 'A missed finding' : undefined,
      reportDataGenerated: {
        ...report.reportDataGenerated,
        ccRecipients: [{ firstName: 'Casey', lastName: 'Copy' }],
        recommendations: `Review in ${signatures.length + 2} years.`,
      },
    });
    if (status !== 200) throw new Error(`Signing was answered with ${status} ${body.code}`);
    signatures.push(body.id);
  }

  async function report(study: SentStudy, versions: number) {
    const id = await insist(async () => {
      const { data } = await api.get(`/api/entity/StudyEntity?studyInstanceUID=${study.uid}`);
      if (!data[0]) throw new Error(`The study of ${study.patientId} has not arrived`);
      const { data: values } = await api.get(`/api/entity/StudyEntity/${data[0].id}/measurements`);
      if (!values.some(({ key }) => key === 'lvidd')) throw new Error(`${study.patientId} has no measurements`);
      return data[0].id;
    });
    while (study.signatures.length < versions) await insist(() => sign(id, study));
  }

  async function work(name: string, send: (file: PhantomFile) => Promise<void>, luck: Dice) {
    const reporting: Promise<void>[] = [];
    for (let number = 1; !state.isEnding; number++) {
      const patient = { id: `${name}-${number}`, name: 'Faultless^Fran', birthDate: '1958-04-12' };
      const options = { size: 'tiny', protocol: ['a4c', 'plax', 'aorticCw'], referrer: 'Referrer^Robin' } as const;
      const { studyInstanceUid: uid, files } = await makeStudy({ ...options, patient });
      const study: SentStudy = { uid, patientId: patient.id, accepted: [], signatures: [] };
      studies.push(study);
      for (const file of luck.shuffled(files)) {
        await insist(() => send(file));
        study.accepted.push(file);
        // Seldom, since a second sending would hide the loss of the first.
        if (luck.chance(0.1)) await insist(() => send(file));
        await pause(luck.upTo(800));
      }
      reporting.push(report(study, luck.chance(0.25) ? 2 : 1));
      // A cart goes on while the server is down, but not without end.
      await reporting.at(-6);
    }
    await Promise.all(reporting);
  }

  const senders = { CART1: byCart('CART1'), CART2: byCart('CART2'), UPLOAD: byUpload };
  const working = Object.entries(senders).map(([name, send]) => work(name, send, dice(seed, name)));
  return {
    studies,
    state,
    /** Begins no new study, and resolves when those under way are signed. */
    async end() {
      state.isEnding = true;
      await Promise.all(working);
    },
  };
}
