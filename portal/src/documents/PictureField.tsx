import { withQuery } from '@chordae/ui/client/api.ts';
import type { ReactElement } from 'react';
import classes from './TemplatesPage.module.css';
import { UploadRow } from './UploadRow.tsx';

interface Props {
  label: string;
  hint: string;
  path: string;
  hash: string | null;
  onChanged: () => Promise<unknown>;
}

export function PictureField({ hash, ...row }: Props): ReactElement {
  return (
    <UploadRow {...row} accept="image/*" hasFile={Boolean(hash)}>
      {hash && <img className={classes.picture} src={withQuery(row.path, { hash })} alt={row.label} />}
    </UploadRow>
  );
}
