import { PASSWORD_MIN_LENGTH, passwordProblem } from '@chordae/domain/access/password.ts';
import { Box, PasswordInput } from '@mantine/core';
import { lazy, Suspense, type ReactElement } from 'react';
import type { Form } from '@chordae/ui/forms/form.ts';
import { useSignInOptions } from './sign-in.ts';

const StrengthMeter = lazy(() => import('./StrengthMeter.tsx'));

export interface NewPasswordValues {
  password: string;
  confirmation: string;
}

export function NewPassword<Values extends NewPasswordValues>(props: {
  form: Form<Values>;
  size?: string;
  label?: string;
}): ReactElement {
  const { size = 'xs', label = 'Password' } = props;
  const { field, watch } = props.form as unknown as Form<NewPasswordValues>;
  const minLength = useSignInOptions()?.passwordMinLength ?? PASSWORD_MIN_LENGTH;
  const password = watch('password');
  return (
    <>
      <div>
        <PasswordInput
          label={label}
          size={size}
          description={`${minLength} or more characters, with a capital, a number and a symbol`}
          autoComplete="new-password"
          {...field('password', {
            required: 'Password is required',
            validate: (typed) => passwordProblem(typed, minLength),
          })}
        />
        <Box h={18} mt={2}>
          <Suspense>{password && <StrengthMeter password={password} />}</Suspense>
        </Box>
      </div>
      <PasswordInput
        label="Confirm Password"
        size={size}
        autoComplete="new-password"
        {...field('confirmation', { validate: (typed, { password }) => typed === password || 'Passwords must match' })}
      />
    </>
  );
}
