import Type from 'typebox';
import { keptBy, superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { choice, credential, integer, json, text } from './model/field.ts';

export const s3Server = {
  region: text({ exact: true, maxLength: 32, hint: 'By default ap-southeast-2.' }),
  endpoint: text({ exact: true, hint: 'For an S3 server other than Amazon’s.' }),
};

export const awsKeys = {
  accessKeyId: credential({ hint: 'Leave both keys empty to use this machine’s AWS role.' }),
  secretAccessKey: credential(),
};

/** An S3 bucket for the images of old signed studies. */
export const Archive = defineEntity({
  name: 'ArchiveEntity',
  table: 'archives',
  label: 'Archive',
  fields: {
    name: text({ required: true }),
    bucket: text({ required: true, exact: true, maxLength: 63 }),
    ...s3Server,
    storageClass: choice(
      {
        STANDARD: 'Standard',
        STANDARD_IA: 'Infrequent Access',
        GLACIER_IR: 'Glacier Instant Retrieval',
        GLACIER: 'Glacier Flexible Retrieval',
        DEEP_ARCHIVE: 'Glacier Deep Archive',
      },
      { default: 'STANDARD', hint: 'The last two take minutes to hours to restore.' },
    ),
    restoreTier: choice(
      { STANDARD: 'Standard', EXPEDITED: 'Expedited', BULK: 'Bulk' },
      { default: 'STANDARD', hint: 'For those two classes. Deep Archive has no Expedited tier.' },
    ),
    ...awsKeys,
  },
  columns: ['name', 'bucket', 'region', 'endpoint', 'storageClass'],
  rights: keptBy(superAdmins),
});

/** An AWS HealthImaging data store. */
export const AhiDatastore = defineEntity({
  name: 'AhiDatastoreEntity',
  table: 'ahi_datastores',
  label: 'AHI datastore',
  fields: {
    name: text({ required: true }),
    datastoreId: text({ required: true, unique: true, exact: true, label: 'Datastore Id' }),
    arn: text({ required: true, exact: true, hint: 'It names the region too.' }),
    importBucket: text({ exact: true, maxLength: 63, hint: 'An S3 bucket in that region, which images pass through.' }),
    importRoleArn: text({ exact: true, hint: 'The role by which HealthImaging reads and writes that bucket.' }),
    endpoint: text({ exact: true, hint: 'Only in place of Amazon’s own addresses.' }),
    s3Endpoint: text({ exact: true, label: 'S3 Endpoint' }),
    ...awsKeys,
  },
  columns: ['name', 'datastoreId', 'arn', 'importBucket'],
  rights: keptBy(superAdmins),
});

/** Software outside the clinic that measures echoes. */
export const MeasurementService = defineEntity({
  name: 'MeasurementServiceEntity',
  table: 'measurement_services',
  label: 'Measurement service',
  fields: {
    name: text({ required: true, maxLength: 64 }),
    host: text({ format: 'host', hint: 'Where it takes studies by C-STORE.' }),
    port: integer({ minimum: 1, maximum: 65535 }),
    aETitle: text({ format: 'ae-title', maxLength: 16, hint: 'Reports that come from this title are marked as its.' }),
    frameUrl: text({ exact: true, hint: 'Its viewer, to be shown in a frame.' }),
    signingKey: credential({ hint: 'Shared with that viewer, which is handed a token signed with it.' }),
    codeMap: json(Type.Record(Type.String(), Type.String({ maxLength: 64 }), { maxProperties: 2000 }), {
      default: {},
      hint: 'The viewer’s codes and their measurements, such as {"101": "lvidd"}.',
    }),
  },
  columns: ['name', 'host', 'port', 'aETitle', 'frameUrl'],
  rights: keptBy(superAdmins),
});
