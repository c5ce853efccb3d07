import { api, explain } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Modal, NativeSelect, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy, useSession } from '../session/hooks.ts';
import { SentenceList } from './SentenceList.tsx';
import { SENTENCES_KEY, SENTENCES_PATH, type Sentences } from './use-sentence-templates.ts';

interface Props {
  template: Sentences;
  all: Sentences[];
  onSwitch: (template: Sentences | undefined) => void;
  onClose: () => void;
}

/** Changes a stored template, or saves any other as a new one. */
export function SentenceDialog({ template, all, onSwitch, onClose }: Props): ReactElement {
  const userId = useSession().typist.id;
  const { siteId, studyType, actions } = useOpenStudy();
  const [name, setName] = useState(template.name);
  const [owner, setOwner] = useState(template.id ? template.owner : 'Mine');
  const [sentences, setSentences] = useState(template.sentences);
  const [deleting, setDeleting] = useState(false);
  const path = `${SENTENCES_PATH}/${template.id}`;
  const write = useMutation({
    mutationFn(remove: boolean) {
      if (remove) return api.delete(path);
      const changes = {
        name,
        sentences: { ...sentences, conclusions: sentences.conclusions?.filter((line) => line.trim()) },
      };
      if (template.id) return api.put(path, changes);
      return api.post(SENTENCES_PATH, { ...changes, studyType, ...(owner === 'Mine' ? { userId } : { siteId }) });
    },
    async onSuccess(_answer, remove) {
      await queryClient.invalidateQueries({ queryKey: SENTENCES_KEY });
      toastSuccess(remove ? 'Template deleted' : 'Template saved');
      onClose();
    },
  });
  return (
    <Modal opened onClose={onClose} title="Sentence template" size={720} closeOnClickOutside={false} data-work-pane>
      <Stack gap="xs">
        {template.name && (
          <NativeSelect
            label="Template"
            data={all.map((each, index) => ({
              value: String(index),
              label: `${each.name} (${each.owner.toLowerCase()})`,
            }))}
            value={all.findIndex((each) => each.sentences === template.sentences)}
            onChange={({ target }) => onSwitch(all[Number(target.value)])}
          />
        )}
        <Group align="flex-end" gap="xs">
          <TextInput
            label="Name"
            required
            data-autofocus
            flex={1}
            maxLength={80}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <SegmentedControl
            aria-label="Who may use it"
            data={['Mine', 'This site']}
            disabled={Boolean(template.id) || !actions.includes('sign')}
            value={owner}
            onChange={(value) => setOwner(value as Sentences['owner'])}
          />
        </Group>
        <Text size="xs" c="dimmed">
          A template fills only what is empty, and never against the measurements. Write {'{efBiplane}'} for a value and
          ___ for a blank. One named “Normal study” takes over that button.
        </Text>
        <SentenceList sentences={sentences} onChange={setSentences} />
        {write.error && (
          <Text size="xs" c="var(--bad)" role="alert">
            {explain(write.error)}
          </Text>
        )}
        <Group gap="xs" justify="flex-end">
          {template.id && (
            <Button
              variant={deleting ? 'filled' : 'subtle'}
              color="red"
              mr="auto"
              onClick={() => (deleting ? write.mutate(true) : setDeleting(true))}
            >
              {deleting ? 'Delete for good' : 'Delete'}
            </Button>
          )}
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={!name.trim()} loading={write.isPending} onClick={() => write.mutate(false)}>
            {template.id ? 'Save' : 'Save as a new template'}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
