import type { Distribution } from '@chordae/domain/delivery.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Card, Loaded } from '@chordae/ui/Card.tsx';
import { DeliveryHistory } from '@chordae/ui/delivery/DeliveryHistory.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { PacsHistory } from '../pacs/PacsHistory.tsx';
import { hasPacs } from '../shell/roles.ts';
import { DistributeForm } from './DistributeForm.tsx';

export default function DistributePage(): ReactElement {
  const studyId = useParams().studyId ?? '';
  const user = useSignedInUser();
  const study = useStudy(studyId);
  const distribution = useQuery({
    queryKey: ['study', studyId, Report.name, 'distribution'],
    queryFn: () => api.get<Distribution>(`/api/entity/StudyEntity/${encodeURIComponent(studyId)}/distribution`),
    gcTime: 0,
  });
  return (
    <Loaded query={study}>
      {({ siteId, patient }) => (
        <Loaded query={distribution}>
          {(signed) => (
            <DistributeForm key={signed.reportId} studyId={studyId} siteId={siteId} signed={signed}>
              <Card title="Delivery History">
                <DeliveryHistory studyId={studyId} timeZone={patient.site.timeZone} />
              </Card>
              {hasPacs(user, siteId) && (
                <Card title="PACS History">
                  <PacsHistory studyId={studyId} timeZone={patient.site.timeZone} />
                </Card>
              )}
            </DistributeForm>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}
