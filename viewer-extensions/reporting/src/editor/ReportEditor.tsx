import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { formatName } from '@chordae/domain/names.ts';
import type { Section } from '@chordae/domain/reports/template.ts';
import { ReportStatusBadge, StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Box, Tabs } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Readings } from '../holter/Readings.tsx';
import { SentenceMenu } from '../sentences/SentenceMenu.tsx';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { referrerQuery } from '../session/queries.ts';
import { Addenda } from '../signing/Addenda.tsx';
import { HistoryButton } from '../versions/History.tsx';
import { ClinicalInformation } from './ClinicalInformation.tsx';
import { Conclusions } from './Conclusions.tsx';
import { Copies } from './Copies.tsx';
import classes from './Editor.module.css';
import { Entries } from './Entries.tsx';
import { Finding } from './Finding.tsx';
import { Strips } from '../ecg/Strips.tsx';
import { KeyImages } from './KeyImages.tsx';
import { PlainText } from './PlainText.tsx';
import { SentenceBox } from './SentenceBox.tsx';
import { BirthDateField } from './StudyDetails.tsx';

const [ALL, CLINICAL, FIGURES] = ['All', 'Clinical Information', 'Figures'];

function Findings({ name, section, brief }: { name: string; section: Section; brief: boolean }): ReactElement {
  return (
    <div>
      {Object.entries(section.elements).map(([key, element]) => (
        <Finding key={key} section={name} name={key} element={element} brief={brief} />
      ))}
    </div>
  );
}

/** The whole draft as it will read, each heading leading to its section. */
function Overview({
  sections,
  onOpen,
}: {
  sections: [string, Section][];
  onOpen: (tab: string) => void;
}): ReactElement {
  const study = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const details = useReport(({ content }) => content.clinicalDetails) ?? study.clinicalDetails;
  const { data: referrer } = useQuery(referrerQuery(study.id));
  return (
    <>
      <div className={classes.summary}>
        <button type="button" onClick={() => onOpen(CLINICAL)}>
          Referral
        </button>
        <Box px={6} py={3} lh="18px">
          {details}{' '}
          <Box component="span" c={referrer === null ? 'var(--caution)' : 'dimmed'}>
            {referrer ? formatName(referrer) : referrer === null && 'No referring doctor yet.'}
          </Box>
        </Box>
      </div>
      {editable && !study.patient.dob && (
        <Box py={6}>
          <BirthDateField error="Nothing is graded until the date of birth is known." />
        </Box>
      )}
      {study.studyType === 'AMBULATORY_BP' && <Readings brief />}
      {sections.map(([name, section]) => (
        <div key={name} className={classes.summary}>
          <button type="button" onClick={() => onOpen(name)}>
            {section.label}
          </button>
          <Findings name={name} section={section} brief />
          {editable && (
            <button type="button" className={classes.addFinding} tabIndex={-1} onClick={() => onOpen(name)}>
              Add a finding
            </button>
          )}
        </div>
      ))}
    </>
  );
}

function Recommendations(): ReactElement | null {
  const { edit } = useSession();
  const text = useReport(({ content }) => content.recommendations);
  const editable = useReport((state) => state.editable);
  if (!editable && !text) return null;
  return (
    <section>
      <h3 className={classes.heading}>Recommendations</h3>
      <SentenceBox
        boxed
        label="Recommendations"
        text={text}
        onType={(recommendations) => edit((content) => ({ ...content, recommendations }))}
      />
    </section>
  );
}

export function ReportEditor(): ReactElement {
  const template = useReport(({ context }) => context.template);
  const asText = useReport(({ context, content }) => !context.advancedReportBuilder || content.plainText !== null);
  const { studyType, reportStatus: holterStatus } = useOpenStudy();
  const versionStatus = useReport(({ report }) => report.reportStatus);
  const status = isHolterLike(studyType) ? holterStatus : versionStatus;
  const amending = useReport(({ report }) => report.amending);
  const canFill = useReport(({ editable, content }) => editable && !content.plainText);
  const sections = asText ? [] : Object.entries(template.sections);
  const withFigures = sections.filter(([, { fields }]) => fields && isHolterLike(studyType));
  // A recorder's summary is copied in one pass, so a report with nothing in it yet opens on that form.
  const hasFigures = withFigures.length > 1;
  const isBlank = useReport(
    ({ content }) => Object.keys(content.observation).length + content.conclusions.length === 0,
  );
  const [chosen, setTab] = useState<string | null>(hasFigures && isBlank && canFill ? FIGURES : ALL);
  const section = sections.find(([name]) => name === chosen);
  const tab = section?.[0] ?? (chosen === CLINICAL || (chosen === FIGURES && hasFigures) ? chosen : ALL);

  return (
    <Tabs className={classes.editor} unstyled value={tab} onChange={setTab}>
      <div className={classes.toolbar}>
        {canFill && <SentenceMenu />}
        <Box ml={canFill ? 'auto' : 0} mr={canFill ? 0 : 'auto'}>
          {amending ? (
            <StatusBadge tone="caution">Amendment, not confirmed</StatusBadge>
          ) : (
            <ReportStatusBadge status={status} />
          )}
        </Box>
        <HistoryButton />
      </div>
      <Tabs.List className={classes.sections} aria-label="Report sections">
        <Tabs.Tab value={ALL}>{asText ? 'Report text' : ALL}</Tabs.Tab>
        <Tabs.Tab value={CLINICAL}>{CLINICAL}</Tabs.Tab>
        {hasFigures && <Tabs.Tab value={FIGURES}>{FIGURES}</Tabs.Tab>}
        {sections.map(([name, { tab: short, label }]) => (
          <Tabs.Tab key={name} value={name} title={label}>
            {short}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <div className={classes.columns}>
        <Tabs.Panel key={tab} value={tab} className={asText && tab === ALL ? classes.editor : classes.findings}>
          {tab === ALL && (asText ? <PlainText /> : <Overview sections={sections} onOpen={setTab} />)}
          {tab === CLINICAL && <ClinicalInformation />}
          {tab === FIGURES &&
            withFigures.map(([name, each]) => (
              <section key={name}>
                <h3 className={classes.heading}>{each.label}</h3>
                <Entries section={each} />
              </section>
            ))}
          {section?.[1].grid?.fromReadings && <Readings brief={false} />}
          {section && <Entries section={section[1]} />}
          {section && <Findings name={section[0]} section={section[1]} brief={false} />}
        </Tabs.Panel>
        <div className={classes.closing}>
          <Addenda />
          {!asText && <Conclusions />}
          {!asText && <Recommendations />}
          <Copies />
          <KeyImages />
          <Strips />
        </div>
      </div>
    </Tabs>
  );
}
