import { siteManagers } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, instant, reference, text } from './model/field.ts';

/** Lets another program read one site's images and signed reports. A revoked one stays, for the audit trail to name. */
export const ApiToken = defineEntity({
  name: 'ApiTokenEntity',
  table: 'api_tokens',
  label: 'API token',
  fields: {
    siteId: reference('SiteEntity', { required: true, cascade: true }),
    name: text({ required: true, maxLength: 80 }),
    mayUpload: boolean({ default: false }),
    tokenHash: text({ required: true, secret: true, unique: true, exact: true, maxLength: 64 }),
    createdBy: text(),
    expires: instant(),
    revoked: instant(),
    /** To the minute. */
    lastUsed: instant({ unaudited: true }),
  },
  rights: { read: siteManagers(), revoke: siteManagers() },
});
