import {
  allOf,
  anyOf,
  clinicians,
  matching,
  orShared,
  orToken,
  reportingDoctors,
  siteEditors,
  siteManagers,
  siteReaders,
  staff,
  superAdmins,
} from '../access/rules.ts';
import { todayIn } from '../dates.ts';
import { HOLTER_LIKE_TYPES } from '../holter/status.ts';
import { birthDateProblem } from '../patients.ts';
import type { MeasurementStructure } from '../measurements/readings.ts';
import { STORAGE_STATUSES } from '../archive.ts';
import { DELIVERY_STATUSES, ECHO_TYPES, GENDERS, PROCEDURE_STATUSES, REPORT_STATUSES, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, date, instant, integer, longText, managedJson, reference, text } from './model/field.ts';

/** Once set, only the system and elevated stores see the row, or any row that points to it. */
const deletedAt = instant({ managed: true });

const latestToday = (): string => todayIn('Pacific/Kiritimati');

/** Those who book a patient or a study by hand. */
const registrars = anyOf(
  superAdmins,
  staff({ level: 'FULL_ACCESS', types: ['SITE_ADMIN', 'SITE_USER', 'CARDIAC_SCIENTIST'] }),
);

export const Patient = defineEntity({
  name: 'PatientEntity',
  table: 'patients',
  large: true,
  label: 'Patient',
  fields: {
    siteId: reference('SiteEntity', { required: true, createOnly: true }),
    /** The site's own number for the patient. Other rows point to `id`. */
    patientId: text({ required: true, exact: true, maxLength: 64 }),
    name: text({ required: true }),
    prefix: text(),
    firstName: text(),
    middleName: text(),
    lastName: text(),
    suffix: text(),
    dob: date({ label: 'D.O.B', problem: (dob) => birthDateProblem(dob, latestToday()) }),
    gender: choice(GENDERS, { default: 'NA' }),
    deletedAt,
    /** Of a duplicate that was merged away. Images that still come with its id go to that patient. */
    mergedIntoId: text({ managed: true, exact: true, maxLength: 36 }),
  },
  derived: {
    studiesCount: integer(),
  },
  indexes: [['modified'], ['deletedAt'], ['siteId', 'deletedAt']],
  uniques: [['siteId', 'patientId']],
  title: ['name', 'patientId'],
  columns: ['name', 'patientId', 'dob', 'gender', 'siteId', 'created'],
  patientData: true,
  rights: {
    read: orToken(orShared(siteReaders, (link) => ({ id: [link.patientId] }))),
    create: registrars,
    update: siteEditors,
    delete: siteEditors,
    register: registrars,
  },
});

const holterClerks = allOf(
  staff({ level: 'FULL_ACCESS', types: ['SITE_ADMIN', 'SITE_USER'] }),
  matching({ studyType: HOLTER_LIKE_TYPES }),
);

export const Study = defineEntity({
  name: 'StudyEntity',
  table: 'studies',
  large: true,
  label: 'Study',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    patientId: reference('PatientEntity', { required: true, createOnly: true }),
    studyType: choice(STUDY_TYPES, { required: true }),
    studyDate: instant({ required: true }),
    /** The first of the study's UIDs. StudyUid has them all. */
    studyInstanceUID: text({ managed: true, exact: true, maxLength: 64 }),
    accessionNumber: text({ maxLength: 64 }),
    clinicalDetails: longText(),
    sonographer: text(),
    trainee: text(),
    /** The name of `assignedDoctorId`. Writing either one sets the other. */
    assignedDoctor: text(),
    assignedDoctorId: text({ exact: true, maxLength: 36 }),
    urgent: boolean({ default: false }),
    /** An earlier study, fetched to compare with. No report is owed on it until one is begun. */
    comparisonOnly: boolean({ default: false }),
    selectedReportTemplate: text({ default: 'Default' }),
    measurementStructure: managedJson<MeasurementStructure>()({ default: {} }),
    /** Its newest recording, whose id also names the file in the analysis folder. */
    ecgId: text({ managed: true, exact: true, maxLength: 36 }),
    procedureStatus: choice(PROCEDURE_STATUSES, { managed: true }),
    studyFilesCount: integer({ default: 0, managed: true }),
    /** Its files without the structured reports and other documents. */
    imageCount: integer({ default: 0, managed: true }),
    ecgExist: boolean({ default: false, managed: true }),
    stressEcgExist: boolean({ default: false, managed: true }),
    referralExist: boolean({ default: false, managed: true }),
    echoReferralExist: boolean({ default: false, managed: true }),
    diaryExist: boolean({ default: false, managed: true }),
    testDataExist: boolean({ default: false, managed: true }),
    reportStatus: choice(REPORT_STATUSES, { default: 'NOT_REPORTED', managed: true }),
    /** The doctor who confirmed the current signed version. */
    reportingDoctorId: reference('UserEntity', { managed: true }),
    firstSignedAt: instant({ managed: true }),
    /** An amendment to the signed version is open, which unlocks the measurements. */
    amending: boolean({ default: false, managed: true }),
    /** Why the signed version no longer fits its study. Signing an amendment clears it. */
    amendmentNeeded: text({ managed: true }),
    /** The least advanced of the current signed version's deliveries. */
    deliveryStatus: choice(DELIVERY_STATUSES, { managed: true }),
    /** Every recipient has accepted the current signed version. */
    distributed: boolean({ default: false, managed: true }),
    /** Available only while every one of its files is. */
    storage: choice(STORAGE_STATUSES, { default: 'AVAILABLE', managed: true }),
    /** When the archive last took it. Cleared when images join it or come back. */
    archiveDate: instant({ managed: true }),
    restoredAt: instant({ managed: true }),
    /** Why its images last failed to move to or from the archive or HealthImaging. */
    storageProblem: text({ managed: true }),
    deletedAt,
  },
  derived: {
    hl7messagesent: boolean({ label: 'HL7 Message Sent', hint: 'A message about it has left for a recipient.' }),
    reportMeasurements: managedJson()({ hint: 'As printed in the current signed version.' }),
    rwmaPlotData: managedJson()({ label: 'Wall Scores', hint: 'By stage, from the latest version of the report.' }),
  },
  siteFrom: 'patientId',
  indexes: [
    ['studyDate'], // These three hold all that the site's figures and the logbook count.
    ['siteId', 'studyDate', 'studyType', 'deletedAt', 'comparisonOnly'],
    ['siteId', 'firstSignedAt', 'created', 'studyType', 'deletedAt', 'comparisonOnly'],
    ['trainee', 'studyDate', 'siteId', 'studyType', 'deletedAt'],
    ['modified'],
    ['deletedAt'],
    ['siteId', 'deletedAt'],
  ],
  columns: ['patientId', 'siteId', 'studyType', 'studyDate', 'accessionNumber', 'reportStatus', 'urgent', 'created'],
  patientData: true,
  rights: {
    read: orToken(orShared(siteReaders, (link) => ({ id: [link.studyId] }))),
    create: registrars,
    update: siteEditors,
    delete: siteEditors,
    measure: clinicians,
    report: anyOf(clinicians, holterClerks),
    sign: reportingDoctors,
    send: siteEditors,
    download: siteEditors,
    merge: allOf(anyOf(superAdmins, clinicians), matching({ studyType: ECHO_TYPES })),
    split: superAdmins,
    store: siteManagers(),
  },
});

/** A study has none or many Study Instance UIDs, and two sites may hold the same one. */
export const StudyUid = defineEntity({
  name: 'StudyUidEntity',
  table: 'study_uids',
  label: 'Study UID',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    uid: text({ required: true, exact: true, maxLength: 64 }),
  },
  siteFrom: 'studyId',
  uniques: [['uid', 'siteId']],
  unaudited: true,
  rights: { read: siteReaders },
});
