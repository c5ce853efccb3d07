import type { DemoSignIn } from '@chordae/domain/setup.ts';
import { Copy } from '@chordae/ui/forms/Secret.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button, Code, Group, Table, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { signIn } from '../accounts/sign-in.ts';
import { PublicPage } from '../shell/PublicPage.tsx';

export function DemoSignIns({ signIns }: { signIns: DemoSignIn[] }): ReactElement {
  const navigate = useNavigate();
  const enter = useMutation({
    mutationFn: ({ email, password }: DemoSignIn) => signIn({ username: email, password }),
    onSuccess: () => navigate('/', { replace: true }),
    onError: (error) => toastError('Login failed', error),
  });
  return (
    <PublicPage title="The demo clinic is open" width={800}>
      <Group justify="space-between" wrap="nowrap" mb="sm">
        <Text size="xs" c="dimmed">
          Its studies are arriving now. Begin as the reporting doctor. The server prints these sign-ins again each time
          it starts.
        </Text>
        <Copy
          label="Copy All"
          value={signIns.map(({ role, email, password }) => [role, email, password].join('\t')).join('\n')}
        />
      </Group>
      <Table fz="xs">
        <Table.Tbody>
          {signIns.map((person, index) => (
            <Table.Tr key={person.email}>
              <Table.Th>{person.role}</Table.Th>
              <Table.Td c="dimmed">{person.sites}</Table.Td>
              <Table.Td>{person.email}</Table.Td>
              <Table.Td>
                <Code>{person.password}</Code>
              </Table.Td>
              <Table.Td ta="right">
                <Button
                  size="compact-xs"
                  variant={index === 0 ? 'filled' : 'default'}
                  aria-label={`Sign in as ${person.role}`}
                  loading={enter.isPending && enter.variables === person}
                  onClick={() => enter.mutate(person)}
                >
                  Sign in
                </Button>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </PublicPage>
  );
}
