import { Site } from '@chordae/domain/entities/sites.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { api } from '@chordae/ui/client/api.ts';
import { DocumentView } from '@chordae/ui/documents/DocumentView.tsx';
import { useSiteTemplates } from '@chordae/ui/documents/site-templates.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { NativeSelect, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { siteOptions } from '../shell/administration.ts';
import { managedSites } from '../shell/roles.ts';
import { PictureField } from './PictureField.tsx';
import { TemplateEditor } from './TemplateEditor.tsx';
import { TemplateList } from './TemplateList.tsx';
import classes from './TemplatesPage.module.css';
import { TranslationField } from './TranslationField.tsx';

function SiteTemplates({ siteId, siteChoice }: { siteId: string; siteChoice: ReactElement }): ReactElement {
  const sitePath = `/api/entity/${Site.name}/${siteId}`;
  const site = useQuery({ queryKey: [Site.name, siteId], queryFn: () => api.get<Row<typeof Site>>(sitePath) });
  const templates = useSiteTemplates(siteId);
  const [chosenId, choose] = useState<string>();
  const failed = [site, templates].find((query) => query.error);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  if (!site.data || !templates.data) return <LoadingState />;
  const chosen = templates.data.find(({ id }) => id === chosenId);

  return (
    <div className={classes.panes}>
      <div className={classes.settings}>
        <section className={classes.card}>
          {siteChoice}
          <PictureField
            label="Logo"
            hint="Printed at the top of the first page."
            path={`${sitePath}/reportLogo`}
            hash={site.data.reportLogo}
            onChanged={site.refetch}
          />
          <TranslationField
            path={`${sitePath}/translationFile`}
            translation={site.data.translationFile}
            onChanged={site.refetch}
          />
        </section>
        <section className={classes.card}>
          <TemplateList siteId={siteId} templates={templates.data} chosen={chosen} onChoose={choose} />
          {chosen ? (
            <TemplateEditor key={chosen.id} template={chosen} />
          ) : (
            <Text size="xs" c="dimmed">
              The built-in layout suits every type of study. Add a template to print on your own letterhead or in your
              own layout. Reports that are already signed never change.
            </Text>
          )}
        </section>
      </div>
      <div className={classes.sample}>
        <DocumentView
          path={`${sitePath}/sample-report`}
          parameters={{ templateId: chosen?.id }}
          queryKey={['sample report', site.data.modified, chosen?.modified]}
          hasWordCopy={Boolean(chosen?.hL7DocxTemplate)}
        >
          <Text size="xs" c="dimmed">
            A fictional study, printed with {chosen?.templateName ?? 'the built-in layout'}
          </Text>
        </DocumentView>
      </div>
    </div>
  );
}

export default function TemplatesPage(): ReactElement {
  const sites = managedSites(useSignedInUser());
  const [siteId, setSiteId] = useState(sites[0]?.id);
  if (!siteId)
    return <EmptyState title="You manage no site">A site’s administrator sets its logo and templates.</EmptyState>;
  const siteChoice = (
    <NativeSelect
      label="Site"
      data={siteOptions(sites)}
      value={siteId}
      onChange={(event) => setSiteId(event.currentTarget.value)}
    />
  );
  return <SiteTemplates siteId={siteId} siteChoice={siteChoice} />;
}
