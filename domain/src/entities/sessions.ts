import { anyOf, keptBy, superAdmins, type Rule } from '../access/rules.ts';
import { SESSION_PERIODS, SESSION_TYPES } from '../sessions.ts';
import { defineEntity } from './model/entity.ts';
import {
  boolean,
  choice,
  date,
  files,
  instant,
  integer,
  longText,
  reference,
  text,
  type Field,
} from './model/field.ts';

const count = (label: string): Field<number, false> => integer({ default: 0, minimum: 0, maximum: 1000, label });
const clock = text({ format: 'clock', maxLength: 5 });

/** A worklist names patients, so a session goes with the access to its site. One without a site is office work. */
const ownWithFeature: Rule = (user) => {
  const siteIds = user.sites.filter((site) => site.featureSessions).map((site) => site.siteId);
  return siteIds.length > 0 ? [{ userId: [user.id], siteId: [...siteIds, null] }] : [];
};
const keepers = anyOf(superAdmins, ownWithFeature);

/** A period of one user's work, with the tests done in it. */
export const Session = defineEntity({
  name: 'SessionEntity',
  table: 'sessions',
  label: 'Session',
  fields: {
    userId: reference('UserEntity', { required: true, createOnly: true, listedAs: 'sessionUsers' }),
    siteId: reference('SiteEntity', { listedAs: 'sessionSites', hint: 'Empty for Office.' }),
    sessionType: choice(SESSION_TYPES, { required: true }),
    sessionDate: date({ required: true }),
    sessionPeriod: choice(SESSION_PERIODS, { required: true }),
    open: boolean({ default: false }),
    allComplete: boolean({ default: false }),
    reportsComplete: boolean({ default: true }),
    startTime: clock,
    endTime: clock,
    sessionStarted: instant(),
    sessionEnded: instant(),
    supervisorId: reference('UserEntity', { listedAs: 'supervisedSessions', checkedByHook: true }),
    countEchos: count('OP Echo'),
    countIpEchos: count('IP Echo'),
    countStressEchos: count('OP Stress Echo'),
    countIpStressEchos: count('IP Stress Echo'),
    countExerciseStress: count('OP Stress Test'),
    countIpExerciseStress: count('IP Stress Test'),
    countOpPaediatricEcho: count('OP Paediatric Echo'),
    countIpPaediatricEcho: count('IP Paediatric Echo'),
    countOpDobutamineStressEcho: count('OP Dobutamine Stress Echo'),
    countIpDobutamineStressEcho: count('IP Dobutamine Stress Echo'),
    countOp12LeadECG: count('OP 12 Lead ECG'),
    countIp12LeadECG: count('IP 12 Lead ECG'),
    notes: longText(),
    imageWorklist: files(['image/*', 'application/pdf']),
  },
  derived: {
    imageWorklistId: text({ label: 'First Worklist', hint: 'The hash that names its first file.' }),
  },
  rights: keptBy(keepers),
});
