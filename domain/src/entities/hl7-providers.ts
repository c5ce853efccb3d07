import { keptBy, superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, instant, integer, longText, number, text } from './model/field.ts';
import { awsKeys, s3Server } from './outside-services.ts';

export const HL7Provider = defineEntity({
  name: 'HL7ProviderEntity',
  table: 'hl7_providers',
  label: 'HL7 provider',
  fields: {
    name: text({ required: true }),
    transport: choice({ MLLP: 'MLLP', FOLDER: 'Watched folder', S3: 'S3 bucket' }, { default: 'MLLP' }),
    host: text({ format: 'host', hint: 'MLLP only.' }),
    port: integer({ minimum: 1, maximum: 65535, hint: 'MLLP only.' }),
    tls: boolean({ default: false, label: 'MLLP over TLS' }),
    trustedCertificate: longText({ maxLength: 20_000, hint: 'In PEM, if no public authority signed the receiver’s.' }),
    outFolder: text({ default: 'out', exact: true, hint: 'For messages: inside the exchange folder, or the bucket.' }),
    ackFolder: text({ default: 'ack', exact: true, hint: 'Where the receiver leaves its acknowledgements.' }),
    ackWithinHours: number({
      default: 24,
      minimum: 0,
      maximum: 720,
      hint: 'A message that is not accepted by then has failed.',
    }),
    bucket: text({ exact: true, maxLength: 63, hint: 'S3 only.' }),
    ...s3Server,
    ...awsKeys,
    receivingApplication: text({ hint: 'MSH-5.' }),
    receivingFacility: text({ hint: 'MSH-6. By default the provider’s name.' }),
    atomicMeasurements: boolean({ default: false, label: 'Also send each measurement as a number' }),
    unreachableSince: instant({ managed: true, unaudited: true }),
  },
  columns: ['name', 'transport', 'host', 'port', 'outFolder', 'bucket', 'unreachableSince'],
  rights: keptBy(superAdmins),
});
