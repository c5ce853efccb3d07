import { ApiError } from '@chordae/domain/errors.ts';
import { checkReport, type Checks } from '@chordae/domain/reports/checks.ts';
import type { ReportContent } from '@chordae/domain/reports/content.ts';
import { refresh } from '@chordae/domain/reports/draft.ts';
import { readerOf } from '@chordae/domain/reports/reader.ts';
import type { Outcome } from '@chordae/domain/reports/rules/outcome.ts';
import { elementsOf } from '@chordae/domain/reports/template.ts';
import { comparableText } from '@chordae/domain/reports/text.ts';
import type { EditorContext, WorkingReport } from '@chordae/domain/reports/working.ts';
import { api } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { replaceEqualDeep } from '@tanstack/react-query';
import { keptText, type Kept, type Typist } from './kept-text.ts';
import { refreshStudy, reportPath, reportQuery } from './queries.ts';

const AUTOSAVE_MS = 2000;
const RETRY_MS = 4000;

interface Unsaved {
  version: number;
  content: ReportContent;
  /** The last content sent. If its answer was lost, the server's newer version is this and no conflict. */
  sent?: ReportContent;
}

interface Core {
  /** The server's working version. */
  report: WorkingReport;
  context: EditorContext;
  content: ReportContent;
  unsaved: boolean;
  /** Someone else saved the working version while there was unsaved text here. */
  conflict: boolean;
  /** Why the last save did not land. */
  failure: Error | null;
}

export interface SessionState extends Core {
  editable: boolean;
  outcomes: Record<string, Outcome>;
  checks: Checks;
}

export type Change = (content: ReportContent, context: EditorContext) => ReportContent;

function derive(core: Core): SessionState {
  const { report, context, unsaved, conflict } = core;
  const frozen = report.reportStatus === 'CONFIRMED' && !unsaved;
  if (frozen) return { ...core, editable: false, outcomes: {}, checks: report.checks };
  const content = refresh(core.content, context);
  const { outcome } = readerOf(content, context);
  const outcomes = Object.fromEntries([...elementsOf(context.template).keys()].map((id) => [id, outcome(id)]));
  const editable = report.actions.includes('edit') && !conflict;
  return { ...core, content, editable, outcomes, checks: checkReport(content, context) };
}

/** One person's editing of one report: what is on screen, and getting it to the server without losing any. */
export class Session {
  readonly studyId: string;
  readonly typist: Typist;
  readonly #autosaves: boolean;
  readonly #kept: Kept<Unsaved>;
  readonly #listeners = new Set<() => void>();
  #state: SessionState;
  #unsaved: Unsaved | undefined;
  #edits = 0;
  #posting: Promise<unknown> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(user: Typist & { superAdmin: boolean }, report: WorkingReport, context: EditorContext) {
    this.studyId = report.studyId;
    this.typist = user;
    this.#autosaves = !user.superAdmin;
    this.#kept = keptText(user, report.studyId, 'report');
    this.#unsaved = this.#kept.read();
    const content = this.#unsaved?.content ?? report.reportDataGenerated;
    this.#state = derive({ report, context, content, unsaved: Boolean(this.#unsaved), conflict: false, failure: null });
  }

  readonly state = (): SessionState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  follow(context: EditorContext): void {
    this.#set({ context });
  }

  /** Takes the server's working version, unless that would overwrite something typed here. */
  receive(report: WorkingReport): void {
    if (this.#posting) return;
    const unsaved = this.#unsaved;
    if (!unsaved)
      return this.#set({ report, content: report.reportDataGenerated, unsaved: false, conflict: false, failure: null });
    const { context, content } = this.#state;
    const textOf = (each: ReportContent): string => comparableText(refresh(each, context), context.template);
    const theirs = textOf(report.reportDataGenerated);
    const ours =
      report.version === unsaved.version || [content, unsaved.sent].some((each) => each && textOf(each) === theirs);
    if (ours && !report.actions.includes('edit') && textOf(content) === theirs) return this.discard(report);
    const conflict = !ours || !report.actions.includes('edit');
    if (!conflict) this.#keep({ ...unsaved, version: report.version });
    this.#set({ report, conflict });
    this.#saveIn(AUTOSAVE_MS);
  }

  readonly edit = (change: Change): void => {
    const { content, context, report, editable } = this.#state;
    if (!editable) return;
    this.#edits++;
    this.#set({ content: change(content, context), unsaved: true });
    this.#keep({ version: report.version, ...this.#unsaved, content: this.#state.content });
    this.#saveIn(AUTOSAVE_MS);
  };

  /** Gives up the unsaved text for the server's version. */
  discard(report: WorkingReport = this.#state.report): void {
    this.#keep(undefined);
    this.receive(report);
  }

  /** Ends a conflict by saving this text as the next version. The other one stays in the history. */
  overrule(): Promise<void> {
    if (this.#unsaved) this.#keep({ ...this.#unsaved, version: this.#state.report.version });
    return this.save({ isAutosave: true });
  }

  /** Answers whether everything is on the server. A failure shows in the state, and is retried. */
  async autosave(init?: RequestInit): Promise<boolean> {
    while (this.#posting) await this.#posting.catch(() => {});
    if (this.#unsaved && this.#autosaves && !this.#state.conflict)
      await this.save({ isAutosave: true }, init).catch(() => {});
    return !this.#unsaved;
  }

  /** Saves a version with these members added to the body, and throws if it is refused. */
  async save(request: object, init?: RequestInit): Promise<void> {
    while (this.#posting) await this.#posting.catch(() => {});
    clearTimeout(this.#timer);
    const { report, content } = this.#state;
    const edits = this.#edits;
    if (this.#unsaved) this.#keep({ ...this.#unsaved, sent: content });
    const body = {
      studyId: this.studyId,
      version: this.#unsaved?.version ?? report.version,
      reportDataGenerated: content,
      ...request,
    };
    const posting = api.post<WorkingReport>(reportPath(this.studyId), body, {
      signal: AbortSignal.timeout(30_000),
      ...init,
    });
    this.#posting = posting.then(
      (saved) => this.#saved(saved, edits),
      (error: Error) => this.#failed(error),
    );
    await this.#posting;
  }

  #saved(report: WorkingReport, edits: number): void {
    this.#posting = undefined;
    const typedSince = this.#unsaved && edits !== this.#edits;
    this.#keep(typedSince ? { version: report.version, content: this.#state.content } : undefined);
    this.#set({ failure: null, conflict: false });
    const { queryKey } = reportQuery(this.studyId);
    void queryClient.cancelQueries({ queryKey }, { revert: false });
    queryClient.setQueryData(queryKey, report);
    this.receive(report);
  }

  #failed(error: Error): never {
    this.#posting = undefined;
    if (error instanceof ApiError && [403, 409].includes(error.status)) void refreshStudy(this.studyId);
    const current = error instanceof ApiError && (error.details.current as WorkingReport | undefined);
    const isRefusedSignature =
      error instanceof ApiError && ['REPORT_INCOMPLETE', 'REPORT_WARNINGS', 'BASIS_CHANGED'].includes(error.code);
    if (current) this.receive(current);
    else if (this.#unsaved && !isRefusedSignature) this.#set({ failure: error });
    this.#saveIn(RETRY_MS);
    throw error;
  }

  #saveIn(delay: number): void {
    clearTimeout(this.#timer);
    if (this.#unsaved && this.#listeners.size > 0) this.#timer = setTimeout(() => void this.autosave(), delay);
  }

  #keep(unsaved: Unsaved | undefined): void {
    this.#unsaved = unsaved;
    this.#kept.write(unsaved);
  }

  /** What has not changed keeps its identity, so that a keystroke draws one line again and no more. */
  #set(changes: Partial<Core>): void {
    this.#state = replaceEqualDeep(this.#state, derive({ ...this.#state, ...changes }));
    for (const listener of this.#listeners) listener();
  }
}
