import { localPath } from '@chordae/domain/access/local-path.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { explain, withQuery } from '@chordae/ui/client/api.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { Alert, Anchor, Button, Divider, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useForm } from 'react-hook-form';
import { Link, Navigate, useSearchParams } from 'react-router';
import { PublicPage } from '../shell/PublicPage.tsx';
import { Lock } from './lock/Lock.tsx';
import { OwnPasswordForm } from './OwnPasswordForm.tsx';
import { EMAIL_RULES, signIn, SSO_PAGE, useSignInOptions, type Credentials } from './sign-in.ts';

export default function LoginPage(): ReactElement {
  const user = useCurrentUser().data;
  const { singleSignOn: provider, awaitsSetup } = useSignInOptions() ?? {};
  const [parameters] = useSearchParams();
  const { register, handleSubmit, formState } = useForm<Credentials>();
  const attempt = useMutation({ mutationFn: signIn });
  if (user) return <Navigate to={localPath(parameters.get('redirect'))} replace />;
  if (attempt.error instanceof ApiError && attempt.error.code === 'NEW_PASSWORD_NEEDED' && attempt.variables)
    return (
      <PublicPage title="Choose your password" width={420}>
        <OwnPasswordForm given={attempt.variables} />
        <Lock isSignedIn={false} />
      </PublicPage>
    );
  return (
    <PublicPage title="Sign in">
      <form noValidate onSubmit={handleSubmit((values) => attempt.mutate(values))}>
        <Stack>
          {awaitsSetup && (
            <Alert color="yellow" title="There are no accounts yet" p="xs">
              Open the set-up link that the server printed when it started.
            </Alert>
          )}
          {attempt.error && (
            <Alert color="red" title="Login failed" p="xs">
              {explain(attempt.error)}
            </Alert>
          )}
          <TextInput
            label="Email Address"
            size="sm"
            type="email"
            autoComplete="username"
            autoFocus
            error={formState.errors.username?.message}
            {...register('username', EMAIL_RULES)}
          />
          <PasswordInput
            label="Password"
            size="sm"
            autoComplete="current-password"
            error={formState.errors.password?.message}
            {...register('password', { required: 'Password is required' })}
          />
          <Button type="submit" size="sm" mt={4} loading={attempt.isPending}>
            Login
          </Button>
          <Anchor component={Link} to="/reset-password-request" size="xs" ta="center">
            Forgot your password?
          </Anchor>
          <Divider />
          {provider && (
            <Button
              component={Link}
              to={withQuery(SSO_PAGE, { redirect: parameters.get('redirect') })}
              size="sm"
              variant="default"
            >
              Sign in with {provider}
            </Button>
          )}
          <Button component={Link} to="/register" size="sm" variant="default">
            Request an account
          </Button>
        </Stack>
      </form>
      <Lock isSignedIn={false} />
    </PublicPage>
  );
}
