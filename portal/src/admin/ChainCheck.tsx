import { chainVerdict, KEPT_CHECK, type ChainCheck } from '@chordae/domain/audit.ts';
import { Audit } from '@chordae/domain/entities/platform.ts';
import { api } from '@chordae/ui/client/api.ts';
import { ErrorState } from '@chordae/ui/feedback/States.tsx';
import { Alert, Button, Code, Modal, Progress, Text, TextInput } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { apiPath } from './records.ts';

function Verdict({ kept }: { kept?: string }): ReactElement {
  const [progress, setProgress] = useState(0);
  const { data, error, refetch } = useQuery({
    queryKey: ['auditChain', kept],
    gcTime: 0,
    async queryFn({ signal }) {
      for (let after = 0; ;) {
        const check = await api.get<ChainCheck>(`${apiPath(Audit)}/chain`, { after, kept }, { signal });
        if (check.fault || check.checked >= check.total) return check;
        after = check.checked;
        setProgress((100 * after) / check.total);
      }
    },
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Progress value={progress} animated aria-label="Checking" />;
  if (data.fault) {
    return (
      <Alert color="red" title={chainVerdict(data)}>
        The database was altered outside Chordae, or put back to an earlier state. Compare it with a backup.
      </Alert>
    );
  }
  return (
    <Alert color="teal" title={chainVerdict(data)}>
      <Text size="xs" mb={6}>
        {kept && 'The kept entry is among them. '}Keep this number and hash somewhere else. With them, a later check
        also finds a database that was put back to an earlier state.
      </Text>
      <Code style={{ overflowWrap: 'anywhere' }}>
        {data.checked} {data.hash}
      </Code>
    </Alert>
  );
}

export function ChainButton(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [kept, setKept] = useState('');
  const isWhole = KEPT_CHECK.test(kept);
  return (
    <>
      <Button variant="default" leftSection={<IconShieldCheck size={15} />} onClick={() => setOpen(true)}>
        Check the chain
      </Button>
      <Modal opened={isOpen} size="lg" title="The audit trail's hash chain" onClose={() => setOpen(false)}>
        <Verdict kept={isWhole ? kept : undefined} />
        <TextInput
          mt="sm"
          label="Number and hash kept from an earlier check (optional)"
          value={kept}
          error={kept.trim() && !isWhole && 'Paste the number and all 64 characters of the hash.'}
          onChange={({ currentTarget }) => setKept(currentTarget.value)}
        />
      </Modal>
    </>
  );
}
