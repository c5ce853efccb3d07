import { asActor } from '@chordae/domain/access/current-user.ts';
import { maySetField } from '@chordae/domain/access/field-rights.ts';
import { USER_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Grid, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { optionsOf, refreshAnswers } from '../../shell/administration.ts';
import { Card } from '@chordae/ui/Card.tsx';
import { changedValues, READ_ONLY, useApiForm } from '@chordae/ui/forms/form.ts';
import { useSignedInUser } from '../SignedIn.tsx';

type UserRecord = Presented<typeof User>;
type Values = Record<string, string | boolean>;

/** Name, label, and width in twelfths. */
const TEXTS = [
  ['prefix', 'Prefix', 2],
  ['firstname', 'First Name', 4],
  ['lastname', 'Last Name', 4],
  ['suffix', 'Suffix', 2],
  ['name', 'Display Name', 6],
  ['initials', 'Initials', 2],
  ['specialty', 'Specialty', 4],
  ['address', 'Address', 12],
  ['asarNumber', 'ASAR Number (sonographers)', 6],
  ['providerNumber', 'Provider Number', 6],
] as const;

function valuesOf(user: UserRecord): Values {
  const texts = Object.fromEntries(TEXTS.map(([name]) => [name, user[name] ?? '']));
  return { ...texts, userType: user.userType ?? '', trainee: user.trainee, supervisor: user.supervisor };
}

/** A display name that was left alone follows the first and last names, if it held them. */
function displayName(values: Values, stored: Values): string {
  const fullName = ({ firstname, lastname }: Values): string => `${firstname} ${lastname}`.trim();
  const name = String(values.name);
  const follows = name === stored.name && fullName(stored) !== '';
  return follows ? name.replace(fullName(stored), () => fullName(values)) : name;
}

export function DetailsCard({ path, user }: { path: string; user: UserRecord }): ReactElement {
  const actor = asActor(useSignedInUser());
  const mayChange = user.actions.includes('update');
  const isFixed = (name: string): boolean => !mayChange || !maySetField(actor, User, name, user, 'update');
  const stored = valuesOf(user);
  const form = useApiForm<Values>({ values: stored, resetOptions: { keepDirtyValues: true } });

  async function save(values: Values): Promise<void> {
    const changes = changedValues({ ...values, name: displayName(values, stored) }, stored);
    // Reports print the prefix, and a doctor who gives none is a Dr.
    const needsPrefix = user.userType === 'REPORTING_DOCTOR' && !values.prefix && !user.prefix;
    form.reset(valuesOf(await api.put<UserRecord>(path, { ...changes, ...(needsPrefix && { prefix: 'Dr' }) })), {
      keepDirtyValues: false,
    });
    toastSuccess('Updated Details');
    await refreshAnswers();
  }

  return (
    <Card title="Details" hint={user.email}>
      <form noValidate onSubmit={form.submit(save, 'Update Failed')}>
        <Grid gutter={8} align="start">
          {TEXTS.map(([name, label, span]) => (
            <Grid.Col key={name} span={span}>
              <TextInput
                label={label}
                maxLength={255}
                placeholder={name === 'prefix' && user.userType === 'REPORTING_DOCTOR' ? 'Dr' : undefined}
                {...(isFixed(name) && READ_ONLY)}
                {...form.field(name)}
              />
            </Grid.Col>
          ))}
          <Grid.Col span={6}>
            {isFixed('userType') ? (
              <TextInput label="User Type" {...READ_ONLY} value={user.userType ? USER_TYPES[user.userType] : ''} />
            ) : (
              <NativeSelect
                label="User Type"
                data={optionsOf({
                  '': user.groups.includes('SuperAdmin') ? 'Super Admin only' : 'None',
                  ...USER_TYPES,
                })}
                {...form.field('userType')}
              />
            )}
          </Grid.Col>
          <Grid.Col span={6}>
            <Group mt={31}>
              <Checkbox label="Trainee" disabled={isFixed('trainee')} {...form.field('trainee')} />
              <Checkbox label="Supervisor" disabled={isFixed('supervisor')} {...form.field('supervisor')} />
            </Group>
          </Grid.Col>
        </Grid>
        {mayChange && (
          <Group justify="space-between" mt={8}>
            <Text size="xs" c="dimmed">
              {isFixed('userType') && 'An administrator sets the user type, trainee and supervisor.'}
            </Text>
            <Button type="submit" loading={form.isBusy}>
              Save
            </Button>
          </Group>
        )}
      </form>
    </Card>
  );
}
