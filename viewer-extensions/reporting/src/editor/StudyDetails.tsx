// The details that belong to the study or the patient, and are saved as soon as they are changed.
import type { DoctorName } from '@chordae/domain/reports/document.ts';
import { doctorName } from '@chordae/domain/reports/content.ts';
import { formatDate, localDate, parseDate } from '@chordae/domain/dates.ts';
import { isTypedOver, nameKey } from '@chordae/domain/referrers.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Input, TextInput } from '@mantine/core';
import { useMutation, useQuery, type UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { referrerQuery, refreshStudy, studyPath } from '../session/queries.ts';
import { DoctorFields, NO_DOCTOR } from './DoctorFields.tsx';

export function useSaveDetails(
  of: 'study' | 'patient',
  saved = 'Study Updated',
): UseMutationResult<unknown, Error, object> {
  const { id, patientId } = useOpenStudy();
  return useMutation({
    mutationFn: (changes: object) =>
      api.put(of === 'study' ? studyPath(id) : `/api/entity/PatientEntity/${patientId}`, changes),
    onError: (error) => toastError('Error saving study', error),
    onSuccess: () => {
      toastSuccess(saved);
      return refreshStudy(id);
    },
  });
}

export function ReferrerField({ error }: { error?: string }): ReactElement {
  const { studyId } = useSession();
  const editable = useReport((state) => state.editable);
  const { data: referrer } = useQuery(referrerQuery(studyId));
  const [typed, setTyped] = useState<DoctorName>();
  const save = useMutation({
    // A new row each time, since the newest is the referrer and the one before may be linked to the directory.
    mutationFn: (doctor: DoctorName) =>
      api.post('/api/entity/DoctorEntity', { studyId, doctorType: 'REFERRING', ...doctorName(doctor) }),
    async onSuccess(_answer, doctor) {
      await refreshStudy(studyId);
      setTyped((now) => (now === doctor ? undefined : now));
    },
  });
  const commit = (): void =>
    typed?.lastName?.trim() && (save.variables !== typed || save.isError) ? save.mutate(typed) : undefined;
  const shown = typed ?? referrer ?? NO_DOCTOR;
  // A doctor picked from the directory is the earlier one before the study has been read again.
  const earlier = (save.isPending && save.variables) || referrer;
  function type(doctor: DoctorName): void {
    const keepsTheirNumber =
      earlier && isTypedOver(earlier, doctor) && doctor.providerNumber === earlier.providerNumber;
    const isRenaming = nameKey(doctor) !== nameKey(shown);
    setTyped(keepsTheirNumber && isRenaming ? { ...doctor, providerNumber: null, suffix: null } : doctor);
  }
  const nameless = typed && !typed.lastName?.trim() ? 'Not saved until it has a last name.' : undefined;
  const problem = save.error ? `Not saved. ${explain(save.error)}` : (error ?? nameless);
  return (
    <Input.Wrapper
      size="xs"
      label="Referring Doctor"
      labelElement="div"
      error={problem}
      onBlur={({ currentTarget, relatedTarget }) => !currentTarget.contains(relatedTarget) && commit()}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    >
      <DoctorFields
        whose="Referring doctor"
        doctor={shown}
        onChange={type}
        onChoose={(doctor) => {
          setTyped(doctor);
          save.mutate(doctor);
        }}
        readOnly={!editable}
      />
    </Input.Wrapper>
  );
}

/** Typed day first, as it is shown everywhere. A browser's own date field would follow the computer's region. */
export function BirthDateField({ error }: { error?: string }): ReactElement {
  const { patient, studyDate } = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const save = useSaveDetails('patient', 'Date of birth updated');
  const [problem, setProblem] = useState<string>();
  function commit(typed: string): void {
    const dob = parseDate(typed);
    const possible = dob !== null && dob >= '1900' && dob <= localDate(studyDate, patient.site.timeZone);
    setProblem(
      possible || (!typed && !patient.dob) ? undefined : 'Enter a date such as 31/12/1970, no later than the study',
    );
    if (possible && dob !== patient.dob && !save.isPending) save.mutate({ dob });
  }
  return (
    <TextInput
      key={patient.dob}
      label="DOB"
      placeholder="dd/mm/yyyy"
      defaultValue={patient.dob ? formatDate(patient.dob) : ''}
      readOnly={!editable}
      error={problem ?? error}
      onBlur={({ currentTarget }) => commit(currentTarget.value)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget.value)}
    />
  );
}
