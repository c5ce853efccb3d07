import { keptBy, superAdmins } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { User } from './users.ts';

const { email, password, mustChangePassword, name, status, emailConfirmed } = User.fields;

export const SuperAdmin = defineEntity({
  name: 'SuperAdminEntity',
  table: User.table,
  label: 'Super admin',
  view: {
    of: User,
    holding: { field: 'groups', item: 'SuperAdmin' },
    defaults: { groups: ['SuperAdmin'], status: 'ACTIVE', emailConfirmed: true },
  },
  fields: { email, password, mustChangePassword, name, status, emailConfirmed },
  rights: keptBy(superAdmins),
});
