from od_lsp.agents.definition import Agent, Launch
from od_lsp.agents.wire.claude import ClaudeWire


def _arguments(launch: Launch) -> list[str]:
    return [
        "-p",
        *("--input-format", "stream-json"),
        *("--output-format", "stream-json"),
        "--verbose",
        "--include-partial-messages",
        # Edits inside the working directory and nothing more: no shell, no network tools.
        *("--permission-mode", "acceptEdits"),
        *("--tools", "Read,Write,Edit,Glob,Grep"),
        *("--session-id", launch.session),
        *([f"--model={launch.model}"] if launch.model else []),
    ]


AGENT = Agent(
    id="claude",
    name="Claude Code",
    executables=("claude",),
    arguments=_arguments,
    wire=ClaudeWire,
    install="npm install -g @anthropic-ai/claude-code",
    login="claude auth login",
    models=("sonnet", "opus", "haiku"),
    auth_probe=("auth", "status"),
)
