import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { User } from '@chordae/domain/entities/users.ts';
import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, Navigate, useParams } from 'react-router';
import { refreshAnswers, useAnswer } from '../../shell/administration.ts';
import { Card, CardColumns, Loaded } from '@chordae/ui/Card.tsx';
import { hasSessions } from '../../shell/roles.ts';
import { ServicesCard } from '../../sites/ServicesCard.tsx';
import { PictureField } from '../../documents/PictureField.tsx';
import { useSignedInUser } from '../SignedIn.tsx';
import { DetailsCard } from './DetailsCard.tsx';
import { PasswordCard } from './PasswordCard.tsx';
import { SecondFactorCard } from './SecondFactorCard.tsx';
import { SignInsCard } from './SignInsCard.tsx';
import { SiteAccessCard } from './SiteAccessCard.tsx';

function Profile({ id }: { id: string }): ReactElement {
  const reader = useSignedInUser();
  const isOwn = id === reader.id;
  const path = `/api/entity/UserEntity/${encodeURIComponent(id)}`;
  return (
    <Loaded query={useAnswer<Presented<typeof User>>(path)}>
      {(user) => (
        <CardColumns
          left={
            <>
              <DetailsCard path={path} user={user} />
              {user.userType === 'REPORTING_DOCTOR' && (isOwn || reader.superAdmin) && (
                <Card title="Signature">
                  <PictureField
                    label="Picture of the signature"
                    hint="Optional. It is printed on reports confirmed from now on."
                    path={`${path}/eSignature`}
                    hash={user.eSignature}
                    onChanged={refreshAnswers}
                  />
                </Card>
              )}
              {user.userType === 'SITE_USER' && (
                <ServicesCard
                  title="Scan Types"
                  hint="The studies performed, out of those that the sites offer."
                  path={path}
                  mayChange={user.actions.includes('update')}
                />
              )}
            </>
          }
          right={
            <>
              <SiteAccessCard userId={id} isOwn={isOwn} isSuperAdmin={user.groups.includes('SuperAdmin')} />
              {isOwn && (
                <>
                  {hasSessions(reader) && (
                    <Card
                      title="Sessions"
                      hint="Your scanning sessions and the tests done in them."
                      action={
                        <Button component={Link} to="/sessionpage" variant="default">
                          Open sessions
                        </Button>
                      }
                    />
                  )}
                  <SecondFactorCard />
                  <PasswordCard />
                  <SignInsCard />
                </>
              )}
            </>
          }
        />
      )}
    </Loaded>
  );
}

export default function ProfilePage(): ReactElement {
  const { id } = useParams();
  const ownId = useSignedInUser().id;
  return id ? <Profile key={id} id={id} /> : <Navigate to={`/profilepage/${ownId}`} replace />;
}
