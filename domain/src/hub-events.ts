/** What the server tells open pages. Events carry ids only: a page asks the API for the rest. */
export interface HubEvents {
  /** A row of a study, or the study itself, was written. Reaches everyone who may read its site. */
  Changed: (change: Change) => void;
  /** Something has joined or left the reconciliation list of one of the reader's sites. */
  HeldChanged: () => void;
  /** Other people have this study open. Reaches the pages that sent `JoinStudy` for it. */
  ShowPresenceToast: (presence: { studyId: string; names: string[] }) => void;
}

export interface Change {
  entity: string;
  siteId: string;
  studyId: string | null;
  /** No list of studies shows what changed. */
  unlisted?: boolean;
  /** Each page reads its lists again at a random moment within this time, so that they do not all ask at once. */
  spreadMs?: number;
}
