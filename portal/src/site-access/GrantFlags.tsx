import { Checkbox, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Form } from '@chordae/ui/forms/form.ts';

export const GRANT_DEFAULTS = { HL7Enabled: true, FeatureSessionsEnabled: true };
export const FLAG_MEANINGS = {
  hl7MessagingEnabled: 'May send a signed report to further doctors, with Send Report',
  featureSessions: 'Keeps a log of scanning sessions, on the Session Page',
};
type Flags = typeof GRANT_DEFAULTS;

export function GrantFlags<Values extends Flags>(props: {
  form: Form<Values>;
  indented?: boolean;
  disabled?: boolean;
}): ReactElement {
  const { field } = props.form as unknown as Form<Flags>;
  return (
    <Stack gap="xs" ml={props.indented ? 28 : 0}>
      <Checkbox
        label="HL7 Messaging Enabled"
        description={FLAG_MEANINGS.hl7MessagingEnabled}
        disabled={props.disabled}
        {...field('HL7Enabled')}
      />
      <Checkbox
        label="Feature Sessions"
        description={FLAG_MEANINGS.featureSessions}
        disabled={props.disabled}
        {...field('FeatureSessionsEnabled')}
      />
    </Stack>
  );
}
