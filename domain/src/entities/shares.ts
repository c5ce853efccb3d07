import { anyOf, siteReaders, staff, superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, instant, integer, reference, text } from './model/field.ts';

const sharers = anyOf(
  superAdmins,
  staff({ level: 'FULL_ACCESS', types: ['SITE_ADMIN', 'CARDIAC_SCIENTIST', 'REPORTING_DOCTOR'] }),
);

/** Opens one study's images and signed report to someone without an account, for a while. */
export const ShareLink = defineEntity({
  name: 'ShareLinkEntity',
  table: 'share_links',
  label: 'Share link',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, createOnly: true, cascade: true }),
    emailAddress: text({ required: true, createOnly: true, format: 'email' }),
    expiryDate: instant({ required: true }),
    agreementAccepted: boolean({
      default: true,
      suggested: false,
      createOnly: true,
      label: 'Confidentiality Agreement Accepted',
    }),
    revoked: boolean({ default: false }),
    /** Written as typed and stored as its Argon2 hash. */
    passcode: text({ secret: true, hint: 'Optional. Give it to the recipient by another route than the link.' }),
    hasPasscode: boolean({ default: false, managed: true }),
    sharedBy: text({ managed: true }),
    countVisited: integer({ default: 0, managed: true }),
    lastVisited: instant({ managed: true }),
    termsAccepted: instant({ managed: true }),
    expirynotificationsent: boolean({ default: false, managed: true, label: 'Expiry Notification Sent' }),

    keyHash: text({ managed: true, unique: true, secret: true, exact: true, maxLength: 64 }),
  },
  siteFrom: 'studyId',
  answeredOnce: ['shareKey', 'shareUrl', 'mailStatus'],
  patientData: true,
  rights: { read: siteReaders, create: sharers, update: sharers, delete: superAdmins },
});
