import { api } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, FocusTrap, Group, Modal, PasswordInput, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { renderSVG } from 'uqr';
import { refreshAnswers, useAnswer } from '../../shell/administration.ts';
import { Card, Loaded } from '@chordae/ui/Card.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { Secret } from '@chordae/ui/forms/Secret.tsx';

const PATH = '/api/account/second-factor';

type Step =
  | { at: 'begin' | 'recovery-codes' | 'remove' }
  | { at: 'confirm'; secret: string; uri: string }
  | { at: 'keep'; recoveryCodes: string[] };

interface StepProps {
  onStep: (step?: Step) => void;
}

function BeginDialog({ hasPassword, onStep }: StepProps & { hasPassword: boolean }): ReactElement {
  const form = useApiForm<{ password?: string }>();
  const begin = async (values: object): Promise<void> =>
    onStep({ at: 'confirm', ...(await api.post<{ secret: string; uri: string }>(`${PATH}/begin`, values)) });
  return (
    <FormDialog
      title="Set up a second factor"
      submitLabel="Continue"
      isBusy={form.isBusy}
      onSubmit={form.submit(begin)}
      onClose={() => onStep()}
    >
      <Text size="xs">You need an authenticator app on your phone.</Text>
      {hasPassword && (
        <PasswordInput
          label="Your Password"
          autoComplete="current-password"
          data-autofocus
          {...form.field('password', { required: 'Password is required' })}
        />
      )}
    </FormDialog>
  );
}

function CodeDialog({
  title,
  call,
  onStep,
  children,
}: StepProps & { title: string; call: string; children: ReactNode }): ReactElement {
  const form = useApiForm<{ code: string }>();
  async function send(values: object): Promise<void> {
    const answer = await api.post<{ recoveryCodes: string[] } | undefined>(`${PATH}/${call}`, values);
    onStep(answer && { at: 'keep', ...answer });
    if (!answer) toastSuccess('Second factor turned off');
    announceSignInChange();
    await refreshAnswers();
  }
  return (
    <FormDialog title={title} isBusy={form.isBusy} onSubmit={form.submit(send)} onClose={() => onStep()}>
      {children}
      <TextInput
        label="Code"
        description="The six digits that the app shows now"
        autoComplete="one-time-code"
        data-autofocus
        {...form.field('code', required('Code is required'))}
      />
    </FormDialog>
  );
}

function StepDialog({ step, hasPassword, onStep }: StepProps & { step: Step; hasPassword: boolean }): ReactElement {
  switch (step.at) {
    case 'begin':
      return <BeginDialog hasPassword={hasPassword} onStep={onStep} />;
    case 'confirm':
      return (
        <CodeDialog title="Scan this with your app" call={step.at} onStep={onStep}>
          <img
            alt="QR code"
            width={184}
            height={184}
            style={{ alignSelf: 'center' }}
            src={`data:image/svg+xml,${encodeURIComponent(renderSVG(step.uri, { border: 4 }))}`}
          />
          <Text size="xs" c="dimmed">
            Or type this key into it:
          </Text>
          <Secret label="Key" value={step.secret} />
        </CodeDialog>
      );
    case 'recovery-codes':
      return (
        <CodeDialog title="New recovery codes" call={step.at} onStep={onStep}>
          <Text size="xs">Your present recovery codes will stop working.</Text>
        </CodeDialog>
      );
    case 'remove':
      return (
        <CodeDialog title="Turn off the second factor" call={step.at} onStep={onStep}>
          <Text size="xs">Sites that require a second factor will close to you. A recovery code works here too.</Text>
        </CodeDialog>
      );
    case 'keep':
      return (
        <Modal opened title="Keep these recovery codes" closeOnClickOutside={false} onClose={() => onStep()}>
          {/* Otherwise Close takes the focus, and a second Enter loses the codes. */}
          <FocusTrap.InitialFocus />
          <Text size="xs" mb="xs">
            Each signs you in once if you lose your phone. They are not shown again.
          </Text>
          <Secret label="Recovery codes" value={step.recoveryCodes.join('\n')} />
          <Group justify="flex-end" mt="md">
            <Button onClick={() => onStep()}>I have kept them</Button>
          </Group>
        </Modal>
      );
  }
}

export function SecondFactorCard(): ReactElement {
  const [step, setStep] = useState<Step>();
  const query = useAnswer<{ enabled: boolean; recoveryCodesLeft: number; hasPassword: boolean }>(PATH);
  return (
    <Card title="Second Factor" hint="A code from an authenticator app, asked for at each sign-in.">
      <Loaded query={query}>
        {({ enabled, recoveryCodesLeft, hasPassword }) => (
          <Group gap={8}>
            <StatusBadge tone={enabled ? 'good' : 'neutral'}>{enabled ? 'On' : 'Off'}</StatusBadge>
            <Text size="xs" c={recoveryCodesLeft < 3 ? 'var(--caution)' : 'dimmed'} mr="auto">
              {enabled && `Recovery codes left: ${recoveryCodesLeft}`}
            </Text>
            {enabled ? (
              <>
                <Button variant="default" onClick={() => setStep({ at: 'recovery-codes' })}>
                  New Recovery Codes
                </Button>
                <Button variant="default" onClick={() => setStep({ at: 'remove' })}>
                  Turn Off
                </Button>
              </>
            ) : (
              <Button onClick={() => setStep({ at: 'begin' })}>Set Up</Button>
            )}
            {step && <StepDialog key={step.at} step={step} hasPassword={hasPassword} onStep={setStep} />}
          </Group>
        )}
      </Loaded>
    </Card>
  );
}
