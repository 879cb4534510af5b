import type { Question } from "../../protocol";
import { button, type Child, h, icon, labelled } from "../dom";

/** A question, and what its field starts with. */
export interface Slot {
  question: Question;
  /** For the field's main control. */
  id: string;
  values: string[];
  problem: string | undefined;
  browse(): void;
}

export interface Field {
  element: HTMLElement;
  read(): string[];
}

/** What ties a control to its label, help and problem. */
export function described({ id, question, problem }: Slot) {
  const notes = [question.help && `${id}-help`, problem && `${id}-problem`].filter(Boolean);
  return { id, "aria-describedby": notes.join(" ") || null, "aria-invalid": !!problem && "true" };
}

export function labelOf({ id, question }: Slot, tag: "label" | "span" = "label"): HTMLElement {
  return h(
    `${tag}.label`,
    { id: `${id}-label`, for: tag === "label" && id, dir: "auto" },
    question.label,
    question.required && h("span.caption", {}, " (required)"),
  );
}

/** The label's line, the help, the controls and the problem. */
export function frame({ id, question, problem }: Slot, head: Child[], ...controls: Child[]) {
  return h(
    "div.field",
    {},
    h("div.field-head", {}, ...head),
    !!question.help && h("p.help", { id: `${id}-help`, dir: "auto" }, question.help),
    ...controls,
    !!problem && h("p.problem", { id: `${id}-problem` }, icon("error"), problem),
  );
}

/** For a control that cannot be emptied by hand. */
export function skipButton({ question }: Slot, clear: () => void): Child {
  if (question.required) return null;
  const onClick = () => {
    clear();
    skip.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const skip = labelled(`Skip: ${question.label}`, button("skip.caption", onClick, "Skip"));
  return skip;
}

export function nonEmpty(...values: string[]): string[] {
  return values.map((value) => value.trim()).filter(Boolean);
}
