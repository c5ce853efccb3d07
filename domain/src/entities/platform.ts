import { allOf, matching, superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, instant, integer, longText, managedJson, text } from './model/field.ts';

export const AUDIT_EVENTS = {
  SIGN_IN: 'Signed in',
  SIGN_IN_FAILED: 'Sign-in failed',
  SIGN_OUT: 'Signed out',
  VIEW: 'Viewed',
  CREATE: 'Created',
  UPDATE: 'Changed',
  DELETE: 'Deleted',
  EXPORT: 'Exported',
  SIGN: 'Signed',
  DELIVER: 'Delivered',
  SHARE: 'Shared',
};
export type AuditEvent = keyof typeof AUDIT_EVENTS;

// An entry outlives what it names, so these ids are not references.
const looseId = { exact: true, maxLength: 36 } as const;

export const Audit = defineEntity({
  name: 'AuditEntity',
  table: 'audits',
  large: true,
  label: 'Audit entry',
  fields: {
    eventType: choice(AUDIT_EVENTS, { required: true, label: 'Event' }),
    eventDetail: longText({ required: true, label: 'Detail' }),
    /** The user, device or share link, as it was named then. Empty for the system's own work. */
    actorName: text({ maxLength: 300, label: 'Who' }),
    userId: text({ ...looseId, names: 'UserEntity' }),
    siteId: text({ ...looseId, names: 'SiteEntity' }),
    patientId: text({ ...looseId, names: 'PatientEntity' }),
    studyId: text({ ...looseId, names: 'StudyEntity' }),
    entityName: text({ maxLength: 64 }),
    recordId: text(looseId),
    /** The entry's place in the hash chain, given shortly after it is committed. */
    sequence: integer({ unique: true }),
    hash: text({ exact: true, maxLength: 64 }),
  },
  derived: {
    superAdminId: text({ label: 'Super Admin', hint: 'The user’s id, if they are a super admin.' }),
  },
  columns: ['created', 'actorName', 'eventType', 'patientId', 'siteId', 'eventDetail'],
  indexes: [['patientId', 'created'], ['userId', 'created'], ['recordId'], ['created']],
  unaudited: true,
  rights: { read: superAdmins },
});

/** Work that a transaction left to be done. A finished job is deleted. */
export const Job = defineEntity({
  name: 'JobEntity',
  table: 'jobs',
  label: 'Job',
  fields: {
    kind: text({ required: true, exact: true, maxLength: 64 }),
    payload: managedJson<unknown>()({ required: true, secret: true }),
    /** Jobs that share a key run one at a time, oldest first. */
    orderKey: text({ exact: true }),
    /** The outside party that the job waits on. */
    lane: text({ exact: true, maxLength: 64 }),
    status: choice({ WAITING: 'Waiting', FAILED: 'Failed' }, { default: 'WAITING' }),
    /** While the job runs, the end of its worker's lease. */
    runAt: instant({ required: true }),
    running: boolean({ default: false }),
    attempts: integer({ default: 0 }),
    lastError: text({ maxLength: 1000 }),
  },
  indexes: [
    ['status', 'runAt'],
    ['orderKey', 'id'],
  ],
  unaudited: true,
  rights: {
    read: superAdmins,
    retry: allOf(superAdmins, matching({ running: [false] })),
    delete: allOf(superAdmins, matching({ status: ['FAILED'] })),
  },
});

/** The installation's own named values, such as how far it has read Orthanc's changes. */
export const Setting = defineEntity({
  name: 'SettingEntity',
  table: 'settings',
  label: 'Setting',
  fields: {
    name: text({ required: true, unique: true, exact: true, maxLength: 64 }),
    value: longText({ required: true, secret: true }),
  },
  unaudited: true,
  rights: {},
});
