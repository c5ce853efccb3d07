import { makeStudy } from '@chordae/phantom/study.ts';
import { freePort } from '../../../scripts/installation/ports.ts';
import { createClinic, unique, type Clinic } from '../../support/clinic.ts';
import { eventually } from '../../support/eventually.ts';
import type { Installation } from '../../support/installation.ts';
import { launch } from '../../support/launcher.ts';
import { startPacs, transferBecomes, usePacs } from '../../support/stand-ins/pacs.ts';
import { CONFIRM, measure as type, NORMAL_READINGS, postReport } from '../../support/reports.ts';
import { newUid, storescu, studyWithFiles, withTags } from '../../support/send-dicom.ts';
import { median, timed, typical, under, type Row } from '../rows.ts';

export const title = 'PACS, FHIR and the gateway';

const [LOOPS, REPORTS] = [20, 10];

async function studyOfLoops(id: string) {
  const patient = { id, name: 'Sample^Sam', birthDate: '19600517' };
  const { files, studyInstanceUid } = await makeStudy({ protocol: ['a4c'], report: false, patient });
  const loops = [];
  for (let count = 0; count < LOOPS; count++) loops.push(await withTags(files[0]!, { SOPInstanceUID: newUid() }));
  return { loops, studyInstanceUid, size: `${LOOPS} loops (${Math.round((LOOPS * loops[0]!.length) / 1e6)} MB)` };
}

async function throughGateway({ admin, site, installation }: Clinic) {
  const fields = { deviceName: unique(), deviceMacAddress: unique(), installDate: '2026-01-05', siteId: site.id };
  const { id } = await admin.post('/api/entity/DeviceEntity', fields);
  const [{ token }, dicomPort] = [await admin.post(`/api/entity/DeviceEntity/${id}/token`), await freePort()];
  const place = { DICOM_PORT: String(dicomPort), DATA_DIR: `${installation.dataDir}/gateway-${id}` };
  const gateway = launch({ SERVER_URL: installation.url, DEVICE_TOKEN: token, ...place }, 'gateway');
  const { loops, studyInstanceUid } = await studyOfLoops(unique());
  await eventually(() => storescu({ dicomPort }, 'CHORDAE', loops.slice(0, 1)));
  const sent = () => storescu({ dicomPort }, 'CHORDAE', loops.slice(1));
  return timed(() => sent().then(() => studyWithFiles(admin, studyInstanceUid, LOOPS))).finally(gateway.kill);
}

export async function measure(installation: Installation): Promise<Row[]> {
  const [clinic, pacs] = await Promise.all([createClinic({}, installation), startPacs()]);
  await using _stopped = { [Symbol.asyncDispose]: pacs.stop };
  const [{ api }, token] = [clinic.doctor, await clinic.addToken()];
  await Promise.all([usePacs(clinic, pacs.port), pacs.learn(clinic)]);
  const [signed, confirming]: [string[], number[]] = [[], []];
  while (signed.length < REPORTS) {
    const { id } = await clinic.addStudy();
    await type(api, id, NORMAL_READINGS);
    const stored = () =>
      Promise.all(['REPORT', 'MEASUREMENTS'].map((each) => transferBecomes(clinic, id, each, 'DELIVERED')));
    confirming.push(await timed(() => postReport(api, id, CONFIRM).then(stored)));
    signed.push(id);
  }
  const { patient } = await clinic.addStudy();
  const { loops, studyInstanceUid, size } = await studyOfLoops(patient.patientId);
  await pacs.add(loops);
  const inPacs = `/api/entity/PatientEntity/${patient.id}/pacsStudies`;
  const rows = [
    under(`Confirming to PDF and SR stored, median of ${REPORTS}`, median(confirming), 1000),
    under('Searching the PACS for a patient', await typical(() => api.get(inPacs)), 500),
    under('One report as FHIR', await typical(() => token.get(`/fhir/DiagnosticReport/${signed[0]}`)), 100),
    under(`A FHIR page of ${REPORTS} reports`, await typical(() => token.get('/fhir/DiagnosticReport')), 500),
  ];
  const fetched = () => studyWithFiles(api, studyInstanceUid, LOOPS);
  rows.push(under(`Fetching ${size}`, await timed(() => api.post(inPacs, { studyInstanceUid }).then(fetched)), 15_000));
  const { id } = await fetched();
  const asked = () => api.post(`/api/entity/StudyEntity/${id}/sendToPacs`, { contents: ['IMAGES'] });
  const sending = await timed(() => asked().then(() => transferBecomes(clinic, id, 'IMAGES', 'DELIVERED')));
  return [
    ...rows,
    under('Sending them to the PACS', sending, 10_000),
    under('The same from a cart, through a gateway', await throughGateway(clinic), 20_000),
  ];
}
