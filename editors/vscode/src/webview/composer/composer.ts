import type { Chips, State } from "../../panel/messages";
import { button, h, icon, iconButton, labelled, refill } from "../dom";
import { post } from "../host";
import { agentMenu, designSystemMenu, modelMenu, modeMenu, templateMenu } from "./menus";
import { Picker } from "./picker";

const PROMPTS = {
  design: "Describe what to make",
  plan: "Describe what to plan",
  ask: "Ask about the design",
};

const listLibrary = () => post({ type: "list-library" });

/** Where the brief is written, with its chips and pickers. */
export class Composer {
  readonly element: HTMLElement;
  private readonly brief = h("textarea", { "aria-label": "Brief", rows: 2, dir: "auto" });
  private readonly chips = h("div.chips");
  private readonly send = iconButton("arrow-up", "Send", () => this.submit());
  private readonly stop = iconButton("stop-circle", "Stop", () => post({ type: "stop" }));
  private readonly pickers = [
    [new Picker("Design system", listLibrary), designSystemMenu],
    [new Picker("Template or skill", listLibrary), templateMenu],
    [new Picker("Mode"), modeMenu],
    [new Picker("Agent"), agentMenu],
    [new Picker("Model"), modelMenu],
  ] as const;
  private drawnChips: Chips | undefined;
  private canSend = false;

  constructor(private readonly onSend: () => void) {
    const pills = this.pickers.map(([picker]) => picker.element);
    const tools = h("div.tools", {}, ...pills.slice(0, 2), h("span.gap"), this.stop, this.send);
    this.send.classList.add("send");
    this.element = h(
      "div.composer",
      {},
      h("div.box", {}, this.chips, this.brief, tools),
      h("div.tools", {}, ...pills.slice(2)),
    );
    this.brief.addEventListener("input", () => this.write(this.brief.value));
    this.brief.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.submit();
    });
  }

  show(state: State): void {
    const { activity, obstacle, choices, chips, folder } = state;
    for (const [picker, menu] of this.pickers) picker.show(menu(state));
    if (chips !== this.drawnChips) this.drawChips((this.drawnChips = chips));
    this.brief.placeholder = activity
      ? "Send the agent a message"
      : PROMPTS[choices.mode ?? "design"] + (folder ? ` in ${folder}` : "");
    this.stop.hidden = !activity;
    this.canSend = !obstacle && (!activity || (activity.hasAgent && activity.phase !== "stopping"));
    this.showDraft(this.brief.value);
  }

  showDraft(text: string): void {
    if (text !== this.brief.value) this.brief.value = text;
    this.send.disabled = !this.canSend || !text.trim();
    this.send.hidden = this.send.disabled && !this.stop.hidden;
  }

  /** Adds to whatever has been written. */
  offer(text: string): void {
    const written = this.brief.value.trim();
    this.write(written && written !== text.trim() ? `${written}\n\n${text}` : text);
    this.focus();
  }

  focus(): void {
    this.brief.focus();
  }

  private write(text: string): void {
    this.showDraft(text);
    post({ type: "draft", text });
  }

  private submit(): void {
    if (this.send.disabled) return;
    post({ type: "send", text: this.brief.value.trim() });
    this.focus();
    this.showDraft("");
    this.onSend();
  }

  private drawChips({ subject, offered, attachments }: Chips): void {
    const chip = (mark: string, name: string, remove: () => void) => {
      const face = [icon(mark), h("span.name", {}, name), icon("close")];
      return labelled(`Remove ${name}`, button("chip", remove, ...face));
    };
    const want = (isWanted: boolean) => () => post({ type: "subject", isWanted });
    const offer = button("chip.offered", want(true), icon("add"), h("span.name", {}, offered));
    const attach = () => post({ type: "attach" });
    const isBare = !subject && !offered && !attachments.length;
    refill(
      this.chips,
      labelled("Attach files", button("pill.attach", attach, icon("attach"), isBare && "Attach")),
      !!subject && chip("file-code", subject, want(false)),
      !!offered && labelled(`Work on ${offered}`, offer),
      ...attachments.map((name, index) =>
        chip("file", name, () => post({ type: "detach", index })),
      ),
    );
  }
}
