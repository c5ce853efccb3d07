import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import { Button, Group, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { PacsCard } from '../pacs/PacsCard.tsx';
import { useAnswer } from '../shell/administration.ts';
import { BackButton } from '../shell/BackButton.tsx';
import { Card, CardColumns, Loaded } from '@chordae/ui/Card.tsx';
import { isAdmin } from '../shell/roles.ts';
import { StorageCard } from '../archive/StorageCard.tsx';
import { SITES } from '../accounts/users/paths.ts';
import { CartsCard } from './CartsCard.tsx';
import { ConnectionTest } from './ConnectionTest.tsx';
import { ProviderCard } from './ProviderCard.tsx';
import { ServicesCard } from './ServicesCard.tsx';
import { SiteDetailsCard } from './SiteDetailsCard.tsx';
import { SiteKeyCard } from './SiteKeyCard.tsx';
import { TokensCard } from './TokensCard.tsx';

export default function SitePage(): ReactElement {
  const user = useSignedInUser();
  const path = `${SITES}/${encodeURIComponent(useParams().id ?? '')}`;
  const query = useAnswer<Presented<typeof Site>>(path);
  const mayChange = query.data?.actions.includes('update') ?? false;
  return (
    <>
      <Group gap="sm">
        <BackButton to={isAdmin(user) ? '/sitedashboard' : `/profilepage/${user.id}`} />
        <Title order={2} size="h3">
          {query.data?.siteName}
        </Title>
        {user.superAdmin && query.data && (
          <Button component={Link} to={`/admin/siteentity/edit/${query.data.id}`} variant="subtle">
            All Settings
          </Button>
        )}
      </Group>
      <Loaded query={query}>
        {(site) => (
          <CardColumns
            key={site.id}
            left={
              <>
                <SiteDetailsCard path={path} site={site} mayChange={mayChange} />
                <PacsCard path={path} site={site} />
              </>
            }
            right={
              <>
                <CartsCard path={path} site={site} />
                {user.superAdmin && site.hL7ProviderId && <ProviderCard providerId={site.hL7ProviderId} />}
                {mayChange && (site.archiveId ?? site.ahiDatastoreId) && <StorageCard path={path} site={site} />}
                {user.superAdmin && site.measurementServiceId && (
                  <Card title="Measurement Service" hint={`It sends its reports to the AE title ${site.aETitle}.`}>
                    <ConnectionTest entity="MeasurementServiceEntity" id={site.measurementServiceId} />
                  </Card>
                )}
                <ServicesCard
                  title="Services"
                  hint="The studies that this site offers. With none ticked, it offers all."
                  path={path}
                  mayChange={mayChange}
                />
                {mayChange && <TokensCard path={path} site={site} />}
                {mayChange && <SiteKeyCard path={path} />}
              </>
            }
          />
        )}
      </Loaded>
    </>
  );
}
