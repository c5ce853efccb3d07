import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { reportContent } from '@chordae/domain/measurements/sr/export.ts';
import { randomUUID } from 'node:crypto';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import { route, type Route } from '../../platform/route.ts';
import { reportFile } from './report-file.ts';
import { studyValues } from './study-values.ts';

export const exportRoute: Route = route({
  method: 'POST',
  path: '/api/entity/StudyEntity/StructuredReport/:id',
  access: 'superAdmin',
  async handle({ store, params, ctx }) {
    const { study, values } = await studyValues(store, params.id);
    if (values.length === 0) throw conflict('NO_MEASUREMENTS', 'This study has no measurements to export.');
    const patient = await store.get(Patient, study.patientId);
    const { timeZone } = await store.get(Site, patient.siteId);
    const made = { sopInstanceUid: uidFrom(randomUUID()), madeAt: new Date().toISOString() };
    const file = reportFile({ study, patient, timeZone, ...made }, reportContent(values));
    const about = { entity: Study, row: study };
    await store.audit({ eventType: 'EXPORT', eventDetail: 'Measurements as a DICOM structured report', about });
    ctx.attachment(`measurements-${study.id}.dcm`);
    ctx.type = 'application/dicom';
    ctx.body = file;
  },
});
