import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { useReportingDoctors } from '@chordae/ui/study/reporting-doctors.ts';
import { Select } from '@mantine/core';
import type { ReactElement } from 'react';
import { TypedDoctor } from '../holter/TypedDoctor.tsx';
import { useOpenStudy, useReport } from '../session/hooks.ts';
import { useSaveDetails } from './StudyDetails.tsx';

/** A name with no account here, or whose doctor has left the site. */
const NOT_LISTED = 'not listed';

export function AssignedDoctor(): ReactElement {
  const { siteId, studyType, assignedDoctor, assignedDoctorId } = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const doctors = (useReportingDoctors().data ?? []).filter(({ siteIds }) => siteIds.includes(siteId));
  const save = useSaveDetails('study');
  if (isHolterLike(studyType)) return <TypedDoctor names={[...new Set(doctors.map(({ name }) => name))]} />;

  const offered = doctors.map(({ id, label }) => ({ value: id, label }));
  const isNotListed = assignedDoctor !== null && !doctors.some(({ id }) => id === assignedDoctorId);
  return (
    <Select
      label="Assigned Doctor"
      placeholder="N/A"
      readOnly={!editable}
      data={isNotListed ? [{ value: NOT_LISTED, label: assignedDoctor }, ...offered] : offered}
      value={isNotListed ? NOT_LISTED : assignedDoctorId}
      onChange={(chosen) => save.mutate({ assignedDoctorId: chosen })}
    />
  );
}
