import type { DeviceRecord } from '@chordae/domain/access/records.ts';
import { keysOf } from '@chordae/domain/entities/choices.ts';
import { DEVICE_COMMANDS } from '@chordae/domain/entities/devices.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { Code, Modal, Text } from '@mantine/core';
import { IconFileText, IconKey, IconKeyOff, IconPencil, IconTerminal2 } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { refreshAnswers, reported } from '../shell/administration.ts';
import { Secret } from '@chordae/ui/forms/Secret.tsx';

export const DEVICES = '/api/entity/DeviceEntity';

export function DeviceMenu({ device }: { device: DeviceRecord }): ReactElement {
  const navigate = useNavigate();
  const [ask, dialog] = useConfirm();
  const [token, setToken] = useState<string>();
  const [showsLogs, setShowsLogs] = useState(false);
  const { id, deviceName, tokenIssued, recentLogs } = device;
  const path = `${DEVICES}/${id}`;

  const issue = (): void =>
    ask({
      title: `Issue a token for ${deviceName}?`,
      message: `It lets the device upload to its own site, and read nothing.${tokenIssued ? ' The present token stops working.' : ''}`,
      async onConfirm() {
        setToken((await api.post<{ token: string }>(`${path}/token`)).token);
        await refreshAnswers();
      },
    });
  const revoke = (): void =>
    ask({
      title: `Revoke the token of ${deviceName}?`,
      message: 'The device can no longer upload or report in.',
      confirmLabel: 'Revoke',
      destructive: true,
      onConfirm: () => reported(api.delete(`${path}/token`), 'Token revoked', 'Update Failed'),
    });
  const commands = keysOf(DEVICE_COMMANDS).map((command) => ({
    label: DEVICE_COMMANDS[command],
    icon: IconTerminal2,
    onClick: () =>
      void reported(api.put(path, { command }), 'The command waits for the device to report in', 'Update Failed'),
  }));
  return (
    <>
      <RowMenu
        actions={[
          { label: 'Edit', icon: IconPencil, onClick: () => void navigate(`/admin/DeviceEntity/edit/${id}`) },
          Boolean(recentLogs) && { label: 'Recent logs', icon: IconFileText, onClick: () => setShowsLogs(true) },
          ...(tokenIssued ? commands : []),
          { label: 'Issue token', icon: IconKey, onClick: issue },
          Boolean(tokenIssued) && { label: 'Revoke token', icon: IconKeyOff, destructive: true, onClick: revoke },
        ]}
      />
      {dialog}
      {token && (
        <Modal
          opened
          size="lg"
          title={`Token for ${deviceName}`}
          closeOnClickOutside={false}
          onClose={() => setToken(undefined)}
        >
          <Text size="xs" mb="xs">
            Put it into the device now. It is not shown again.
          </Text>
          <Secret label="Token" value={token} />
          <Text size="xs" my="xs">
            On the clinic’s machine, this starts the gateway:
          </Text>
          <Secret label="Command" value={`SERVER_URL=${location.origin} DEVICE_TOKEN=${token} npm run gateway`} />
        </Modal>
      )}
      {showsLogs && (
        <Modal opened size="xl" title={`Recent logs of ${deviceName}`} onClose={() => setShowsLogs(false)}>
          <Code block>{recentLogs}</Code>
        </Modal>
      )}
    </>
  );
}
