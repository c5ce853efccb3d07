import { PASSWORD_MIN_LENGTH, passwordProblem } from '@chordae/domain/access/password.ts';
import { PasswordInput } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Form } from '@chordae/ui/forms/form.ts';
import { useSignInOptions } from './sign-in.ts';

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
  const { field } = props.form as unknown as Form<NewPasswordValues>;
  const minLength = useSignInOptions()?.passwordMinLength ?? PASSWORD_MIN_LENGTH;
  return (
    <>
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
      <PasswordInput
        label="Confirm Password"
        size={size}
        autoComplete="new-password"
        {...field('confirmation', { validate: (typed, { password }) => typed === password || 'Passwords must match' })}
      />
    </>
  );
}
