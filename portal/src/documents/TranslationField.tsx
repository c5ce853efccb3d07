import { counted } from '@chordae/domain/counts.ts';
import type { Translation } from '@chordae/domain/reports/translation.ts';
import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { UploadRow } from './UploadRow.tsx';

interface Props {
  path: string;
  translation: Translation;
  onChanged: () => Promise<unknown>;
}

export function TranslationField({ translation, ...row }: Props): ReactElement {
  const changed = Object.keys(translation).length;
  const hint = (
    <>
      {changed > 0 ? `Your own wording is used in ${counted(changed, 'place')}.` : 'The built-in wording is used.'}{' '}
      <Anchor href={row.path} download="wording.json" inherit>
        Download all the wording
      </Anchor>
      , change what you like, and upload it.
    </>
  );
  return (
    <UploadRow {...row} label="Translation file" hint={hint} accept=".json,application/json" hasFile={changed > 0} />
  );
}
