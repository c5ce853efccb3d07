import Type from 'typebox';
import {
  allOf,
  anyOf,
  matching,
  ofTypes,
  own,
  people,
  siteAdmins,
  siteManagers,
  staff,
  superAdmins,
} from '../access/rules.ts';
import { ACCESS_LEVELS, USER_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, instant, json, reference, text } from './model/field.ts';

export const USER_STATUSES = { PENDING: 'Pending', ACTIVE: 'Active', INACTIVE: 'Inactive' };
export const USER_GROUPS = ['User', 'SuperAdmin'] as const;

const accountManagers = anyOf(superAdmins, people('managed'));

export const User = defineEntity({
  name: 'UserEntity',
  table: 'users',
  large: true,
  label: 'User',
  fields: {
    email: text({ required: true, unique: true, format: 'email', createOnly: true }),
    /** Written as typed and stored as its Argon2 hash. Users change their own by proving the old one. */
    password: text({ secret: true, writers: superAdmins }),
    /** Someone else chose the password, so signing in with it takes a new one. */
    mustChangePassword: boolean({ default: false, suggested: true, writers: superAdmins }),
    name: text(),
    prefix: text(),
    firstname: text(),
    middleName: text(),
    lastname: text(),
    suffix: text(),
    initials: text(),
    specialty: text(),
    address: text(),
    asarNumber: text(),
    providerNumber: text({ format: 'provider-number' }),
    /** The hash of the stored image. */
    eSignature: text({ managed: true, file: { accept: ['image/*'] }, exact: true, maxLength: 64 }),
    userType: choice(USER_TYPES, { writers: accountManagers }),
    status: choice(USER_STATUSES, { default: 'PENDING', suggested: 'ACTIVE', writers: accountManagers }),
    emailConfirmed: boolean({ default: false, suggested: true, writers: superAdmins }),
    trainee: boolean({ default: false, writers: accountManagers }),
    supervisor: boolean({ default: false, writers: accountManagers }),
    /** Grants to a whole site group pass this user by. */
    excludeFromBulkAccess: boolean({ default: false, writers: superAdmins }),
    groups: json(Type.Array(Type.Enum(USER_GROUPS), { uniqueItems: true }), {
      default: ['User'],
      writers: superAdmins,
    }),
    secondFactorEnabled: boolean({ default: false, managed: true }),
    secondFactorDue: instant({
      writers: superAdmins,
      hint: 'From then on an administrator’s role needs a second factor. It is set when the role is given.',
    }),
    /** A hash of who the user is to the single sign-on provider, fixed at their first sign-in there. */
    oidcIdentity: text({ managed: true, secret: true, unique: true, exact: true, maxLength: 64 }),
  },
  title: ['name', 'email'],
  columns: ['email', 'name', 'userType', 'status', 'emailConfirmed', 'secondFactorEnabled', 'created'],
  rights: {
    read: anyOf(superAdmins, own('id'), people('visible')),
    create: superAdmins,
    update: anyOf(accountManagers, own('id')),
    delete: superAdmins,
    manage: accountManagers,
  },
});

const ownProviderNumber = allOf(
  own('userId'),
  ofTypes('REPORTING_DOCTOR', 'SITE_USER'),
  staff({ level: 'FULL_ACCESS' }),
  matching({ accessLevel: ['FULL_ACCESS'] }),
);

export const UserSiteAccess = defineEntity({
  name: 'UserSiteAccessEntity',
  table: 'user_site_accesses',
  label: 'Site access',
  fields: {
    userId: reference('UserEntity', { required: true, createOnly: true, cascade: true, listedAs: 'sites' }),
    siteId: reference('SiteEntity', { required: true, createOnly: true, cascade: true, listedAs: 'users' }),
    accessLevel: choice(ACCESS_LEVELS, { default: 'VIEW_ONLY', writers: siteManagers() }),
    providerNumber: text({ format: 'provider-number' }),
    hl7MessagingEnabled: boolean({ default: false, writers: siteManagers() }),
    featureSessions: boolean({ default: false, writers: siteManagers() }),
  },
  uniques: [['userId', 'siteId']],
  rights: {
    read: anyOf(siteAdmins(), own('userId')),
    // A site admin gives access by approving a request or by invitation.
    create: superAdmins,
    update: anyOf(siteManagers(), ownProviderNumber),
    delete: superAdmins,
    manage: siteManagers(),
  },
});

const ownRequest = own('userRequestingSiteId');

export const UserSiteRequest = defineEntity({
  name: 'UserSiteRequestEntity',
  table: 'user_site_requests',
  label: 'Site request',
  fields: {
    userRequestingSiteId: reference('UserEntity', { required: true, createOnly: true, cascade: true, label: 'User' }),
    siteRequestedId: reference('SiteEntity', {
      required: true,
      createOnly: true,
      cascade: true,
      listedAs: 'requestedSites',
    }),
    accessLevel: choice(ACCESS_LEVELS, { default: 'VIEW_ONLY' }),
  },
  uniques: [['userRequestingSiteId', 'siteRequestedId']],
  rights: {
    read: anyOf(siteAdmins('siteRequestedId'), ownRequest),
    // Asking for a site that one cannot see yet takes its key, and a call of its own.
    create: anyOf(superAdmins, ownRequest),
    update: superAdmins,
    delete: anyOf(siteManagers('siteRequestedId'), ownRequest),
    approve: siteManagers('siteRequestedId'),
  },
});

/** What a user chose for themselves, such as the viewer's layout. */
export const Preference = defineEntity({
  name: 'PreferenceEntity',
  table: 'preferences',
  label: 'Preference',
  fields: {
    userId: reference('UserEntity', { required: true, createOnly: true, cascade: true }),
    name: text({ required: true, createOnly: true, exact: true, maxLength: 64 }),
    value: text({ required: true, maxLength: 2000 }),
  },
  uniques: [['userId', 'name']],
  unaudited: true,
  rights: { read: own('userId'), create: own('userId'), update: own('userId'), delete: own('userId') },
});
