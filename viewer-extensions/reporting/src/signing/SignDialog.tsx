import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { formatName, formatPatientName } from '@chordae/domain/names.ts';
import { doctorName } from '@chordae/domain/reports/content.ts';
import { missingDetails, REFERRER_MISSING } from '@chordae/domain/reports/signing.ts';
import { reportBody } from '@chordae/domain/reports/text.ts';
import { explain } from '@chordae/ui/client/api.ts';
import { Alert, Button, Checkbox, Group, List, Modal, Stack, Text, Textarea } from '@mantine/core';
import { useIsMutating, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { BirthDateField, ReferrerField } from '../editor/StudyDetails.tsx';
import { useKeptText, useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { referrerQuery } from '../session/queries.ts';
import { useSeenBasis } from './use-seen-basis.ts';

const CHANGED = 'The report, what it rests on or the patient’s details changed while this was open.';

function Problems({
  title,
  color,
  messages,
}: {
  title: string;
  color: string;
  messages: string[];
}): ReactElement | null {
  if (messages.length === 0) return null;
  return (
    <Alert color={color} title={title} p="xs">
      <List size="xs" spacing={3}>
        {messages.map((message, index) => (
          <List.Item key={index}>{message}</List.Item>
        ))}
      </List>
    </Alert>
  );
}

interface Props {
  label: string;
  onSigned: () => unknown;
  onClose: () => void;
}

/** The last look: whose report it is, what it concludes, who gets it, and anything that speaks against signing. */
export function SignDialog({ label, onSigned, onClose }: Props): ReactElement {
  const session = useSession();
  const { id, patient, studyDate } = useOpenStudy();
  const { content, context, checks, report, editable } = useReport((state) => state);
  const { data: referrer } = useQuery(referrerQuery(id));
  const { basis, changedTo, measurementsUnsaved } = useSeenBasis();
  const [reason, setReason] = useKeptText('amendmentReason');

  const missing = referrer === undefined ? [] : missingDetails(referrer && doctorName(referrer), patient.dob);
  const lacks = (field: string): string | undefined => missing.find((each) => each.field === field)?.message;
  const blocking = [
    ...checks.blocking.map(({ message }) => message),
    ...(measurementsUnsaved ? ['A measurement has not been saved.'] : []),
  ];
  const warnings = [...checks.warnings.map(({ message }) => message), ...(changedTo ? [CHANGED] : [])];
  // A tick holds for the warnings that were on screen, and for no later ones.
  const [ticked, setTicked] = useState<string>();
  const shown = [changedTo, ...warnings].join();
  const acknowledged = ticked === shown;
  const ready =
    editable &&
    missing.length + blocking.length === 0 &&
    (warnings.length === 0 || acknowledged) &&
    (!report.amending || reason.trim() !== '');

  const sign = useMutation({
    mutationFn: () =>
      session.save({ reportStatus: 'CONFIRMED', basis, acknowledgeWarnings: acknowledged, amendmentReason: reason }),
    onSuccess: () => {
      setReason('');
      onSigned();
    },
  });
  const button = useRef<HTMLButtonElement>(null);
  // A referrer or a birth date on its way to the server is not yet the one shown here.
  const settling = useIsMutating() > 0 && !sign.isPending;
  const canSign = ready && basis !== undefined && !settling;
  const { amending } = report;
  useEffect(() => {
    if (canSign && !amending) button.current?.focus();
  }, [canSign, amending]);

  return (
    <Modal opened onClose={onClose} title={amending ? 'Confirm amendment' : 'Confirm report'} size="lg" data-work-pane>
      <Stack gap="sm">
        <div>
          <Text fw={600}>{formatPatientName(patient)}</Text>
          <Text size="xs" c="dimmed">
            DOB {patient.dob ? formatDate(patient.dob) : 'unknown'} · ID {patient.patientId} · {context.template.title},{' '}
            {formatDate(localDate(studyDate, patient.site.timeZone))}
          </Text>
        </div>
        <List type="ordered" size="sm" spacing={2} listStyleType="decimal" aria-label="Conclusions to be signed">
          {reportBody(content, context.template).conclusions.map((sentence, index) => (
            <List.Item key={index}>{sentence}</List.Item>
          ))}
        </List>
        {lacks('referrer') ? (
          <ReferrerField error={`${REFERRER_MISSING}. ${lacks('referrer')}.`} />
        ) : (
          <Text size="xs" c="dimmed">
            To {[referrer ?? [], content.ccRecipients].flat().map(formatName).join(', ')}
          </Text>
        )}
        {lacks('dob') && <BirthDateField error={lacks('dob')} />}
        <Problems title="To put right before signing" color="red" messages={blocking} />
        <Problems title="To check" color="yellow" messages={warnings} />
        {warnings.length > 0 && blocking.length === 0 && (
          <Checkbox
            data-autofocus
            label="I have checked these, and the report says what I mean"
            checked={acknowledged}
            onChange={({ target }) => setTicked(target.checked ? shown : undefined)}
          />
        )}
        {amending && (
          <Textarea
            data-autofocus
            required
            label="Reason for the amendment"
            description="It is printed on the report."
            autosize
            maxLength={1000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
        )}
        {sign.error && <Problems title="Not confirmed" color="red" messages={[explain(sign.error)]} />}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Back to the report
          </Button>
          <Button
            ref={button}
            data-autofocus={canSign || undefined}
            disabled={!ready}
            loading={sign.isPending || (ready && !canSign)}
            onClick={() => sign.mutate()}
          >
            {label}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
