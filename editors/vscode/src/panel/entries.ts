/** What a transcript is made of. The host keeps these, and the webview draws a card for each. */

import type { Answers, Finding, Form, Status, Step, Usage } from "../protocol";

export interface FileOutcome {
  path: string;
  change: "created" | "changed" | "deleted";
  findings: Finding[];
}

interface Kinds {
  /** From the person: a brief, or a message in the middle of a run. */
  said: { text: string; isAside: boolean };
  /** Who takes the turn. */
  byline: { agent: string; details: string[] };
  text: { text: string };
  thinking: { text: string };
  plan: { steps: Step[]; percentage: number };
  tool: {
    name: string;
    subject: string;
    writes: boolean;
    input: string;
    result: string;
    phase: "running" | "ok" | "failed" | "unfinished";
  };
  note: { tone: "warning" | "error" | "retry" | "repair" | "allowed" | "denied"; text: string };
  choice: { title: string; question: string; choices: string[] };
  form: {
    form: Form;
    /** `asked` has an agent waiting, and `waiting` starts a run when it is answered. */
    phase: "asked" | "waiting" | "sending" | "answered" | "passed";
    values?: Answers;
    problem?: string;
  };
  outcome: {
    run: string;
    brief: string;
    status: Status;
    error: string | null;
    files: FileOutcome[];
    usage?: Usage;
    /** Whether it can be compared and undone. Unset until the server has been asked. */
    hasCheckpoint?: boolean;
    undoneBy?: string | null;
    isUndoing?: boolean;
  };
}

export type Kind = keyof Kinds;
export type Content = { [K in Kind]: { kind: K } & Kinds[K] }[Kind];
export type Entry<K extends Kind = Kind> = Extract<Content & { id: number }, { kind: K }>;

/** A change to a transcript. An entry with a new id goes at the end. */
export type Patch = { put: Entry } | { append: number; text: string } | { remove: number };
