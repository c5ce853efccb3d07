import type { Answer } from '../acknowledgement.ts';

export type Outcome =
  | Answer
  /** Left where the receiver collects it. Its acknowledgement comes the same way. */
  | { result: 'left' }
  | { result: 'unanswered'; reason: string }
  | { result: 'unreachable'; reason: string };

interface Message {
  text: string;
  controlId: string;
  /** Sorts in the order of sending. */
  fileName: string;
}

export interface AnswerFile {
  name: string;
  /** Changes with its content. */
  version: string;
  read: () => Promise<string>;
  remove: () => Promise<unknown>;
}

export interface Transport {
  send: (message: Message, signal: AbortSignal) => Promise<Outcome>;
  /** Why nothing could be sent now, if so. It sends no message. */
  obstacle: () => Promise<string | undefined>;
  answerFiles?: () => Promise<AnswerFile[]>;
  isUncollected?: (fileName: string) => Promise<boolean>;
}

export const LARGEST_ANSWER_BYTES = 1_000_000;
