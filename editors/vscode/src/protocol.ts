// The server's JSON, as docs/public-surface.md, forms.md and runs.md describe it.

export interface Option {
  label: string;
  value: string;
  description: string;
}

export interface Card {
  id: string;
  label: string;
  mood: string;
  references: string[];
  palette: string[];
  displayFont: string;
  bodyFont: string;
}

export interface Question {
  id: string;
  label: string;
  type:
    | "radio"
    | "checkbox"
    | "select"
    | "direction-cards"
    | "switch"
    | "text"
    | "textarea"
    | "number"
    | "range"
    | "date"
    | "time"
    | "datetime-local"
    | "color"
    | "url"
    | "email"
    | "tel"
    | "file";
  options: Option[];
  cards: Card[];
  default: string[];
  required: boolean;
  help: string;
  placeholder: string;
  allowCustom: boolean;
  customLabel: string;
  customPlaceholder: string;
  maxSelections: number | null;
  min: number | null;
  max: number | null;
  step: number | null;
  multiple: boolean;
  accept: string;
}

export interface Form {
  id: string;
  title: string;
  description: string;
  submitLabel: string;
  lang: string;
  questions: Question[];
}

export interface Finding {
  path: string;
  id: string;
  severity: "P0" | "P1" | "P2";
  message: string;
  range: Record<"start" | "end", { line: number; column: number }>;
}

export interface Step {
  text: string;
  status: "pending" | "active" | "done";
}

export type Status = "succeeded" | "failed" | "canceled" | "needs-input";

export interface Done {
  type: "done";
  status: Status;
  run: string;
  conversation: string;
  files: string[];
  deleted: string[];
  findings: Finding[];
  errors: { path: string; message: string }[];
  error: string | null;
  errorCode: string | null;
  form: Form | null;
}

export type RunEvent =
  | {
      type: "start";
      run: string;
      conversation: string;
      agent: string;
      folder: string;
      brief: string;
      model: string | null;
      mode: string;
    }
  | { type: "text" | "thinking" | "message"; text: string }
  | {
      type: "tool-call";
      id: string;
      name: string;
      path: string | null;
      input: Record<string, unknown>;
      writes: string[];
    }
  | { type: "tool-result"; id: string; ok: boolean; text: string }
  | { type: "file-write"; path: string }
  | { type: "plan"; steps: Step[] }
  | { type: "permission"; request: string; allowed: boolean }
  | { type: "form"; form: Form }
  | { type: "answers"; form: string; answers: Record<string, string[]> }
  | { type: "repair"; round: number; findings: number }
  | { type: "notice"; message: string }
  | { type: "retry"; attempt: number; message: string }
  | {
      type: "usage";
      inputTokens: number;
      outputTokens: number;
      cachedTokens: number;
      costUsd: number | null;
    }
  | { type: "error"; code: string; message: string }
  | Done;

export interface Run {
  id: string;
  status: Status | "running";
  conversationId: string;
  agentId: string;
  model: string | null;
  brief: string;
  folder: string;
  createdAt: number;
  updatedAt: number;
  error: string | null;
  undoes: string | null;
  undoneBy: string | null;
}

export interface AskParams {
  run: string | null;
  form: Form;
  problem?: string;
  answers?: Record<string, unknown>;
}

export interface ChooseParams {
  run: string | null;
  command: string;
  question: string;
  choices: string[];
}
