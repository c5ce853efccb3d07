import Type from 'typebox';
import { anyOf, keptBy, orToken, siteManagers, staff, superAdmins } from '../access/rules.ts';
import { keysOf, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, credential, integer, json, longText, managedJson, reference, text } from './model/field.ts';

export const Site = defineEntity({
  name: 'SiteEntity',
  table: 'sites',
  label: 'Site',
  fields: {
    siteName: text({ required: true, unique: true }),
    siteKey: text({
      required: true,
      unique: true,
      hint: 'A code for your own records. It opens nothing.',
      writers: superAdmins,
    }),
    /** The Unique Site ID, which a person quotes to ask for access. */
    accessKey: credential({ required: true, unique: true, maxLength: 128, writers: superAdmins }),
    /** The called AE title that routes a cart's images to this site. */
    aETitle: text({ required: true, unique: true, format: 'ae-title', maxLength: 16, writers: superAdmins }),
    /** When not empty, only these carts are accepted. */
    callingAETitles: json(Type.Array(Type.String({ format: 'ae-title' }), { maxItems: 200 }), { default: [] }),
    callingAddresses: json(Type.Array(Type.String({ format: 'host' }), { maxItems: 200 }), { default: [] }),
    timeZone: text({ default: 'Australia/Brisbane', format: 'time-zone', maxLength: 64 }),
    turnaroundHours: integer({
      default: 48,
      minimum: 1,
      maximum: 8760,
      label: 'Turnaround Target (hours)',
      hint: 'A study that is not signed this long after it arrived is overdue.',
    }),
    streetAddress: text(),
    primaryContactName: text(),
    primaryContactEmail: text({ format: 'email' }),
    primaryContactNumber: text(),
    additionalNotes: longText(),
    reportHeader: longText({ maxLength: 1000 }),
    /** The hash of the stored image. */
    reportLogo: text({ managed: true, file: { accept: ['image/*'] }, exact: true, maxLength: 64 }),
    reportFilenameFormat: text({
      format: 'file-name',
      maxLength: 120,
      hint: 'Such as {lastName}_{patientId}_{studyDate}.',
    }),
    reportECGFilenameFormat: text({
      format: 'file-name',
      maxLength: 120,
      label: 'Report ECG Filename Format',
      hint: 'For Holter-like studies, where it differs.',
    }),
    advancedReportBuilder: boolean({ default: true }),
    /** The site's own report wording, by key. */
    translationFile: managedJson<Record<string, string>>()({ default: {}, file: { accept: ['.json'] } }),
    /** The stages of the wall-motion plot, by study type. The first is rest. */
    rwmaPlotLabels: json(
      Type.Record(
        Type.String(),
        Type.Array(Type.String({ pattern: '^[^_].{0,31}$' }), { maxItems: 8, uniqueItems: true }),
        { propertyNames: { enum: keysOf(STUDY_TYPES) } },
      ),
      { default: {} },
    ),
    hl7MessagingEnabled: boolean({ default: false }),
    hL7ProviderId: reference('HL7ProviderEntity', { writers: superAdmins }),
    moAPIURL: text({ label: 'Medical-Objects directory', hint: 'Its address, up to /rest.', writers: superAdmins }),
    moSiteHD: text({
      label: 'Medical-Objects Site HD',
      hint: 'The sender in MSH-4, such as Clinic^1.2.36.1.2001.1003.0.8003621566684455^ISO.',
      writers: superAdmins,
    }),
    archiveId: reference('ArchiveEntity', { writers: superAdmins }),
    archiveAfterDays: integer({
      minimum: 1,
      maximum: 36_500,
      hint: 'Images go to the archive this long after their study is signed. Left empty, only when asked.',
    }),
    ahiDatastoreId: reference('AhiDatastoreEntity', { writers: superAdmins }),
    healthImaging: boolean({ default: false, label: 'Keep new images in HealthImaging', writers: superAdmins }),
    measurementServiceId: reference('MeasurementServiceEntity', { writers: superAdmins }),
    us2ViewerEnabled: boolean({ default: false, label: 'Show the measurement service’s viewer', writers: superAdmins }),
    scpIpAddress: text({
      format: 'host',
      label: 'PACS Address',
      hint: 'Once it is set, confirming sends the report there.',
      writers: superAdmins,
    }),
    scpIpPort: integer({ minimum: 1, maximum: 65535, label: 'PACS Port', writers: superAdmins }),
    scpAETitle: text({ format: 'ae-title', maxLength: 16, label: 'PACS AE Title', writers: superAdmins }),
    tickerAETitle: text({
      format: 'ae-title',
      maxLength: 16,
      label: 'Our AE Title at the PACS',
      hint: 'By default the site’s own.',
      writers: superAdmins,
    }),
    scpTls: boolean({ default: false, label: 'Reach the PACS over TLS', writers: superAdmins }),
    scpTrustedCertificate: longText({
      maxLength: 20_000,
      label: 'PACS Certificate',
      hint: 'In PEM, if no public authority signed it.',
      writers: superAdmins,
    }),
    scpTakesMeasurements: boolean({
      default: true,
      label: 'Also send the PACS the measurements',
      writers: superAdmins,
    }),
    messageCount: integer({ default: 0, managed: true }),
    siteGroupId: reference('SiteGroupEntity', { writers: superAdmins, pickedThere: true }),
    requireSecondFactor: boolean({ default: false }),
    /** Shortens the installation's idle limit for this site's users. */
    idleLockMinutes: integer({ minimum: 1, maximum: 720 }),
  },
  columns: ['siteName', 'aETitle', 'streetAddress', 'primaryContactName', 'siteGroupId', 'hL7ProviderId', 'created'],
  rights: {
    read: orToken(anyOf(superAdmins, staff({ field: 'id' })), ({ siteId }) => ({ id: [siteId] })),
    create: superAdmins,
    update: siteManagers('id'),
    delete: superAdmins,
  },
});

/** Sites that share staff, so that access can be granted to all of them at once. */
export const SiteGroup = defineEntity({
  name: 'SiteGroupEntity',
  table: 'site_groups',
  label: 'Site group',
  fields: { name: text({ required: true, unique: true }) },
  rights: keptBy(superAdmins),
});
