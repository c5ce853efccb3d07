import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { hash } from 'node:crypto';
import type { ApiClient } from './api-client.ts';
import type { Clinic } from './clinic.ts';
import { amend, deliveryBecomes } from './deliveries.ts';
import { eventually } from './eventually.ts';
import { filesOf, newIdentity, stills } from './files.ts';
import { ack, sendReportsTo, startScriptedReceiver } from './stand-ins/hl7-receiver.ts';
import { addSender, order, PID } from './stand-ins/hl7-sender.ts';
import { pictureFile, templateWith } from './report-files.ts';
import { CONFIRM, postReport, reportPath } from './reports.ts';
import { storescu, stow, studyWithFiles } from './send-dicom.ts';
import { openShare } from './shares.ts';
import { makePdf, uploadDocument } from './study-documents.ts';

const LISTED = [
  'Site',
  'User',
  'UserSiteAccess',
  'HL7Provider',
  'ReportTemplate',
  'Patient',
  'Study',
  'StudyFile',
  'Arrival',
  'Doctor',
  'Order',
  'Measurement',
  'Report',
  'RenderedReport',
  'Delivery',
];

/** Leaves one of each kind of thing that an installation keeps. Answers where to read them, and what is private. */
export async function workingDay(clinic: Clinic) {
  const { installation, admin, site, doctor } = clinic;
  const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)));
  await sendReportsTo(clinic, receiver.port);
  await admin.post('/api/entity/HL7ProviderEntity', { name: 'Messaging client', transport: 'FOLDER' });
  const logo = `/api/entity/SiteEntity/${site.id}/reportLogo`;
  await admin.put(logo, await pictureFile(60, 20));
  const template = await admin.post('/api/entity/ReportTemplateEntity', { siteId: site.id, templateName: 'Letter' });
  const layout = `/api/entity/ReportTemplateEntity/${template.id}/htmlTemplate`;
  await admin.put(`${layout}?fileName=letter.html`, templateWith('<h1>Letter</h1>'));
  await (await addSender(clinic)).send('ORM^O01', PID, ...order('NW', 'ORDER1'));

  const patient = { id: 'MRN77120', name: 'Quillfeather^Ottoline', birthDate: '1948-11-23' };
  const echo = await makeStudy({ size: 'tiny', protocol: 'brief', patient, referrer: 'Referrer^Robin' });
  await storescu(installation, site.aETitle, echo.files);
  const study = await studyWithFiles(admin, echo.studyInstanceUid, 2);
  // Sent again, the first version lives on in a carrier.
  await storescu(installation, site.aETitle, echo.files.slice(0, 1));
  await storescu(installation, 'NOSUCHSITE', stills(1, newIdentity({ PatientName: 'Wanderley^Ines' })));
  await stow(admin, site.id, stills(1, newIdentity({ PatientName: 'Uppingham^Bas' })));
  await uploadDocument(admin, study.id, 'ECHO_REFERRAL', await makePdf(), 'Quillfeather referral.pdf');
  await eventually(async () => {
    expect((await admin.get('/api/entity/ArrivalEntity')).totalCount).to.equal(1);
    expect((await admin.get(`/api/entity/MeasurementEntity?studyId=${study.id}`)).totalCount).to.be.above(10);
  });

  expect((await postReport(doctor.api, study.id, CONFIRM, 'Pericardial thickening.')).status).to.equal(200);
  await amend(clinic, study.id);
  await deliveryBecomes(clinic, study.id, 'DELIVERED');
  const { link } = await openShare(doctor.api, study.id);
  await eventually(async () => expect((await admin.get('/api/status')).jobs).to.eql([]));
  receiver.close();

  const { data: versions } = await admin.get(`/api/entity/RenderedReportEntity?studyId=${study.id}`);
  const { data: files } = await admin.get('/api/entity/StudyFileEntity');
  expect([versions.length, files.length, (await filesOf(admin, study.id)).length]).to.eql([2, 4, 3]);
  return {
    studyId: study.id as string,
    paths: [
      ...LISTED.map((name) => `/api/entity/${name}Entity?pageSize=200`),
      ...files.map(({ id }) => `/api/files/${id}`),
      ...versions.flatMap(({ reportId }) =>
        ['pdf', 'txt'].map((type) => `${reportPath(study.id)}.${type}?reportId=${reportId}`),
      ),
      `/api/entity/StudyEntity/${study.id}/measurements`,
      logo,
      layout,
    ] as string[],
    privateWords: [
      'Quillfeather',
      'Ottoline',
      patient.id,
      patient.birthDate,
      '19481123',
      'Wanderley',
      'Uppingham',
      'Müller',
      '2950123456',
      'Pericardial',
      'syncope',
      echo.studyInstanceUid,
      link.shareKey,
      doctor.email,
      doctor.password,
    ] as string[],
  };
}

/** Each path's JSON, or the hash of its bytes. What a reader may do with a record is no part of the data. */
export async function answersAt(api: ApiClient, paths: string[]): Promise<Record<string, unknown>> {
  const answers = paths.map(async (path) => {
    const body = await api.get(path);
    const data = Buffer.isBuffer(body) ? hash('sha256', body) : body.data.map(({ actions, ...record }) => record);
    return [path, data];
  });
  return Object.fromEntries(await Promise.all(answers));
}
