import { clinicians, siteEditors, siteReaders } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { choice, instant, reference, text } from './model/field.ts';

export const WAYS_OF_TELLING = { PHONE: 'By phone', IN_PERSON: 'In person', MESSAGE: 'By a message, with a reply' };

/** A result that someone must be told of directly. It is never changed or removed, only answered. */
export const CriticalFinding = defineEntity({
  name: 'CriticalFindingEntity',
  table: 'critical_findings',
  label: 'Critical finding',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, createOnly: true }),
    finding: text({ required: true, maxLength: 500 }),
    markedBy: text({ managed: true }),
    toldWhom: text({ managed: true }),
    toldHow: choice(WAYS_OF_TELLING, { managed: true }),
    toldAt: instant({ managed: true }),
    recordedBy: text({ managed: true }),
  },
  siteFrom: 'studyId',
  indexes: [['toldAt']],
  patientData: true,
  rights: { read: siteReaders, create: clinicians, recordTold: siteEditors },
});
