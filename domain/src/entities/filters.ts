import Type from 'typebox';
import { anyOf, keptBy, own, superAdmins } from '../access/rules.ts';
import { keysOf, REPORT_STATUSES, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { choice, json, reference } from './model/field.ts';

const keepers = anyOf(superAdmins, own('userId'));
const texts = json(Type.Array(Type.String({ maxLength: 255 }), { maxItems: 200 }), { default: [] });

/** A user's saved filters for the study list. They narrow what the user may see, and never widen it. */
export const FilterConfiguration = defineEntity({
  name: 'FilterConfigurationEntity',
  table: 'filter_configurations',
  label: 'Filter configuration',
  fields: {
    userId: reference('UserEntity', { required: true, unique: true, createOnly: true, cascade: true }),
    studyType: json(Type.Array(Type.Enum(keysOf(STUDY_TYPES)), { uniqueItems: true }), { default: [] }),
    reportStatus: json(Type.Array(Type.Enum(keysOf(REPORT_STATUSES)), { uniqueItems: true }), { default: [] }),
    urgency: choice({ URGENT: 'Urgent', ROUTINE: 'Routine' }),
    /** A list of ids, unlike every other entity's `siteId`. */
    siteId: { ...texts, label: 'Site Ids' },
    assignedDoctor: texts,
    sonographer: texts,
  },
  unaudited: true,
  rights: keptBy(keepers),
});
