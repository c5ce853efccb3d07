import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { SuperAdmin } from '@chordae/domain/entities/super-admins.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { entityHeading } from '@chordae/domain/entities/model/wording.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm, type Question } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { toastError, toastSuccess, toastWarning } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Modal, Radio, Stack } from '@mantine/core';
import { IconKey, IconToggleLeft } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { EntityList } from './list/EntityList.tsx';
import { adminPath, refreshAll, useMay, type Item } from './records.ts';

const TYPES: Entity[] = [User, SuperAdmin];
const typeOf = ({ groups }: Item): Entity => ((groups as string[]).includes('SuperAdmin') ? SuperAdmin : User);

const COLUMNS: (string | Column<Item>)[] = [
  { label: 'Type', width: 130, cell: (user) => entityHeading(typeOf(user)) },
  'email',
  'name',
  {
    label: 'Activated',
    orderBy: 'emailConfirmed',
    width: 100,
    cell: (user) => (user.emailConfirmed ? 'True' : 'False'),
  },
  { label: 'Id', width: 310, cell: ({ id }) => id },
];

function toggleActivation(user: Item): Question {
  const [verb, Username] = [user.emailConfirmed ? 'deactivate' : 'activate', String(user.email)];
  return {
    title: 'Toggle activation',
    message: user.emailConfirmed ? `Deactivate ${Username}? They are signed out at once.` : `Activate ${Username}?`,
    async onConfirm() {
      try {
        const { changed } = await api.post<{ changed: boolean }>(`/api/account/${verb}`, { Username });
        if (changed) toastSuccess(`Successfully ${verb}d ${Username}`);
        else toastWarning(`Account already ${verb}d`);
      } catch (error) {
        toastError(`Unable to ${verb} ${Username}`, error);
      }
      void refreshAll();
    },
  };
}

function resetPassword({ email }: Item): Question {
  return {
    title: 'Reset password',
    message: `Send ${String(email)} a link for choosing a new password? The old one works until they have.`,
    async onConfirm() {
      await api.post('/api/account/reset-password-request', { Username: email });
      toastSuccess(`Successfully reset password for ${String(email)}`, 'The link is on its way.');
    },
  };
}

function TypeChoice({ onClose }: { onClose: () => void }): ReactElement {
  const [navigate, may] = [useNavigate(), useMay()];
  const [name, setName] = useState('');
  const types = TYPES.filter((type) => may(type, 'create'));
  const chosen = types.find((type) => type.name === name);
  return (
    <Modal opened title="Create new" size="xs" onClose={onClose}>
      <Radio.Group label="User type" size="xs" value={name} onChange={setName}>
        <Stack gap={8} mt={8}>
          {types.map((type) => (
            <Radio key={type.name} value={type.name} label={entityHeading(type)} />
          ))}
        </Stack>
      </Radio.Group>
      <Group justify="flex-end" gap={8} mt="md">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          onClick={() => (chosen ? navigate(adminPath(chosen, 'create')) : toastWarning('Please select a user type.'))}
        >
          Confirm
        </Button>
      </Group>
    </Modal>
  );
}

export function UserList(): ReactElement {
  const [ask, dialog] = useConfirm();
  const [isChoosing, setChoosing] = useState(false);
  return (
    <EntityList
      entity={User}
      title="All Users"
      columns={COLUMNS}
      filters={['userType', 'status', 'emailConfirmed']}
      pagesOf={typeOf}
      create={{ label: 'Create new', onClick: () => setChoosing(true) }}
      rowActions={(user) => [
        { label: 'Toggle activation', icon: IconToggleLeft, onClick: () => ask(toggleActivation(user)) },
        { label: 'Reset password', icon: IconKey, onClick: () => ask(resetPassword(user)) },
      ]}
    >
      {dialog}
      {isChoosing && <TypeChoice onClose={() => setChoosing(false)} />}
    </EntityList>
  );
}
