import { anyOf, everyUser, own, staff, superAdmins } from '../access/rules.ts';
import { STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, reference } from './model/field.ts';

export const ACTIVITIES = { SCANNING: 'Scanning', ANALYSIS: 'Analysis', DAILY_DUTIES: 'Daily Duties', OTHER: 'Other' };

const link = { required: true, createOnly: true, cascade: true } as const;

/** A study type that a site offers or a user performs. */
export const Service = defineEntity({
  name: 'ServiceEntity',
  table: 'services',
  label: 'Service',
  fields: {
    eventType: choice(ACTIVITIES, { required: true }),
    studyType: choice(STUDY_TYPES, { required: true }),
    paediatric: boolean({ default: false }),
  },
  rights: { read: everyUser, create: superAdmins, update: superAdmins, delete: superAdmins },
});

export const SiteService = defineEntity({
  name: 'SiteServiceEntity',
  table: 'site_services',
  label: 'Site service',
  fields: { sitesId: reference('SiteEntity', link), siteServicesId: reference('ServiceEntity', link) },
  uniques: [['sitesId', 'siteServicesId']],
  rights: { read: anyOf(superAdmins, staff({ field: 'sitesId' })), create: superAdmins, delete: superAdmins },
});

export const UserService = defineEntity({
  name: 'UserServiceEntity',
  table: 'user_services',
  label: 'User service',
  fields: { usersId: reference('UserEntity', link), userServicesId: reference('ServiceEntity', link) },
  uniques: [['usersId', 'userServicesId']],
  rights: { read: anyOf(superAdmins, own('usersId')), create: superAdmins, delete: superAdmins },
});
