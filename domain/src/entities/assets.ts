import { siteEditors, siteReaders, superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { reference, text } from './model/field.ts';

/** A Holter recorder. */
export const Asset = defineEntity({
  name: 'AssetEntity',
  table: 'assets',
  label: 'Asset',
  fields: {
    assetIdentity: text({ required: true, hint: 'The serial number of the Holter recorder.' }),
    cardiologsFolder: text({ hint: 'The name of its folder at the analysis service.' }),
    siteId: reference('SiteEntity', { createOnly: true }),
  },
  uniques: [['assetIdentity', 'siteId']],
  rights: { read: siteReaders, create: siteEditors, update: superAdmins, delete: superAdmins },
});
