import { hash } from 'node:crypto';
import type { Clinic } from '../support/clinic.ts';
import { sql } from '../support/database.ts';
import type { Received } from '../support/stand-ins/hl7-receiver.ts';
import { reportPath } from '../support/reports.ts';
import { RECIPIENTS, type SentStudy } from './traffic.ts';

const PIXEL_DATA = Buffer.from('e07f1000', 'hex');
const pixelsOf = (file: Uint8Array) => Buffer.from(file).subarray(Buffer.from(file).indexOf(PIXEL_DATA));

export interface HeardMessage {
  controlId: string;
  pdfHash: string;
}

export function summarise({ controlId, text }: Received): HeardMessage {
  const pdf = /\^application\^pdf\^Base64\^([^|\r]*)/.exec(text)?.[1] ?? '';
  return { controlId, pdfHash: hash('sha256', Buffer.from(pdf, 'base64')) };
}

/** Holds the installation to what the senders, the doctor and the receiver saw. Prints and answers what is wrong. */
export async function reckon(clinic: Clinic, studies: SentStudy[], heard: HeardMessage[]): Promise<string[]> {
  const { installation, admin, site, doctor } = clinic;
  const faults: string[] = [];
  const demand = (what: string, found: unknown, expected: unknown) => {
    if (found === expected) return;
    faults.push(`${what}: ${String(found)}, in place of ${String(expected)}`);
    // At once, so that a later call which fails cannot hide it.
    console.error(faults.at(-1));
  };
  const rows = (statement: string) => sql(installation, statement);
  const byStudy = async (statement: string) => Map.groupBy(await rows(statement), ({ studyId }) => studyId);

  const stored = await rows(`
    select s.id, s.studyInstanceUID uid, s.studyFilesCount, s.distributed, p.patientId
    from studies s join patients p on p.id = s.patientId`);
  const files = await byStudy('select id, studyId, sopInstanceUid, problem from study_files');
  const readings = await byStudy('select studyId from measurements');
  const signed = await byStudy("select id, studyId from reports where reportStatus = 'CONFIRMED' order by version");
  const rendered = new Set((await rows('select reportId from rendered_reports')).map(({ reportId }) => reportId));
  const deliveries = await rows('select reportId, controlId, status from deliveries');
  const messages = Map.groupBy(heard, ({ controlId }) => controlId);
  const fewestReadings = Math.min(...[...readings.values()].map(({ length }) => length));

  async function checkImages({ patientId, accepted }: SentStudy, studyId: string) {
    demand(`Files of ${patientId}`, files.get(studyId)?.length, accepted.length);
    for (const { name, kind, sopInstanceUid, bytes } of accepted) {
      const file = files.get(studyId)?.find((each) => each.sopInstanceUid === sopInstanceUid);
      const what = `${name} of ${patientId}`;
      demand(`The problem with ${what}`, file ? file.problem : 'it is lost', null);
      if (!file) continue;
      const original = await doctor.api.send('GET', `/api/files/${file.id}`);
      demand(`The answer for ${what}`, original.status, 200);
      if (kind === 'report' || original.status !== 200) continue;
      demand(`The pixels of ${what} are as sent`, pixelsOf(original.body).equals(pixelsOf(bytes)), true);
      demand(`Playing ${what}`, (await doctor.api.send('GET', `/api/files/${file.id}/frames`)).status, 200);
    }
  }

  async function checkReports({ patientId, signatures }: SentStudy, studyId: string) {
    demand(
      `Signed versions of ${patientId}`,
      (signed.get(studyId) ?? []).map(({ id }) => id).join(),
      signatures.join(),
    );
    for (const reportId of signatures) {
      demand(`A PDF of ${patientId} was stored`, rendered.has(reportId), true);
      const pdf = await doctor.api.get(`${reportPath(studyId)}.pdf?reportId=${reportId}`);
      const own = deliveries.filter((each) => each.reportId === reportId);
      demand(`Deliveries of a report of ${patientId}`, own.length, RECIPIENTS);
      for (const { controlId, status } of own) {
        demand(`Message ${controlId} of ${patientId}`, status, 'DELIVERED');
        const carried = new Set(messages.get(controlId)?.map(({ pdfHash }) => pdfHash));
        demand(`The PDF in message ${controlId}`, [...carried].join(), hash('sha256', pdf));
      }
    }
  }

  for (const sent of studies) {
    const study = stored.find(({ uid }) => uid === sent.uid);
    demand(`The patient of ${sent.patientId}'s study`, study?.patientId, sent.patientId);
    if (!study) continue;
    demand(`The count of ${sent.patientId}'s files`, study.studyFilesCount, sent.accepted.length);
    // Every study has the same heart, so any more are doubled.
    demand(`Readings of ${sent.patientId}`, readings.get(study.id)?.length, fewestReadings);
    demand(`${sent.patientId} is distributed`, Boolean(study.distributed), true);
    await checkImages(sent, study.id);
    await checkReports(sent, study.id);
  }

  const signatures = studies.flatMap((study) => study.signatures).length;
  const count = async (from: string) => Number((await rows(`select count(*) n from ${from}`))[0].n);
  demand('Studies', stored.length, studies.length);
  demand('Patients', await count('patients'), studies.length);
  demand('Held files', await count('arrivals'), 0);
  demand('Failed jobs', await count("jobs where status = 'FAILED'"), 0);
  demand('Different messages heard', messages.size, signatures * RECIPIENTS);
  const { messageCount } = await admin.get(`/api/entity/SiteEntity/${site.id}`);
  demand("The site's count of messages", messageCount, signatures * RECIPIENTS);
  demand('Signatures in the audit trail', await count("audits where eventType = 'SIGN'"), signatures);
  for (let after = 0, isWhole = false; !isWhole;) {
    const { checked, total, fault } = await admin.get(`/api/entity/AuditEntity/chain?after=${after}`);
    demand("The audit trail's fault", fault, null);
    [after, isWhole] = [checked, fault !== null || checked === total];
  }
  return faults;
}
