import { parseAssignedDoctor } from '@chordae/domain/holter/assigned-doctor.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Autocomplete } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy, useReport } from '../session/hooks.ts';
import { refreshStudy, studyPath } from '../session/queries.ts';

/** As text, since a Holter may be read by a doctor who has no account. The site's own doctors are offered. */
export function TypedDoctor({ names }: { names: string[] }): ReactElement {
  const { id, assignedDoctor } = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const save = useMutation({
    mutationFn: (name: string | null) => api.put(studyPath(id), { assignedDoctor: name }),
    onError: (error) => toastError('Doctor update failed', error),
    async onSuccess() {
      toastSuccess('Assigned doctor updated');
      await refreshStudy(id);
      setTyped(undefined);
    },
  });
  function commit(text = typed): void {
    if (text === undefined || save.isPending) return;
    const name = names.includes(text) ? text : parseAssignedDoctor(text);
    const isUnreadable = name === null && text.trim() !== '';
    setProblem(isUnreadable ? 'Could not update reporting doctor. Give a first and a last name.' : undefined);
    if (!isUnreadable && name !== assignedDoctor) save.mutate(name);
  }
  return (
    <Autocomplete
      label="Assigned Doctor"
      placeholder="N/A"
      data={names}
      readOnly={!editable}
      error={problem}
      value={typed ?? assignedDoctor ?? ''}
      onChange={setTyped}
      onOptionSubmit={commit}
      onBlur={() => commit()}
    />
  );
}
