import { siteEditors, siteReaders } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { choice, number, reference, text } from './model/field.ts';

const doctorFields = {
  prefix: text(),
  firstName: text(),
  lastName: text({ required: true }),
  suffix: text(),
  providerNumber: text({ maxLength: 32 }),
};

/** A site's directory of the doctors who send it patients. */
export const Referrer = defineEntity({
  name: 'ReferrerEntity',
  table: 'referrers',
  label: 'Referrer',
  fields: {
    siteId: reference('SiteEntity', { required: true, createOnly: true }),
    ...doctorFields,
    providerNumber: text({ maxLength: 32, format: 'provider-number' }),
    practice: text(),
    streetAddress: text(),
    city: text(),
    postcode: text({ maxLength: 32 }),
    phone: text(),
    latitude: number({ minimum: -90, maximum: 90 }),
    longitude: number({ minimum: -180, maximum: 180 }),
  },
  indexes: [['siteId', 'lastName']],
  title: ['firstName', 'lastName'],
  columns: ['lastName', 'firstName', 'providerNumber', 'practice', 'city', 'postcode', 'siteId'],
  rights: { read: siteReaders, create: siteEditors, update: siteEditors, delete: siteEditors },
});

/** A doctor as named on one study. The newest REFERRING row is the study's referrer. */
export const Doctor = defineEntity({
  name: 'DoctorEntity',
  table: 'doctors',
  large: true,
  label: 'Doctor',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, createOnly: true }),
    doctorType: choice({ REFERRING: 'Referring', REPORTING: 'Reporting' }, { required: true }),
    ...doctorFields,
    referrerId: reference('ReferrerEntity'),
  },
  columns: ['studyId', 'doctorType', 'firstName', 'lastName', 'siteId', 'created'],
  siteFrom: 'studyId',
  patientData: true,
  rights: { read: siteReaders, create: siteEditors, update: siteEditors, delete: siteEditors },
});
