"""Puts the form in its first argument to the terminal, in the midst of all that a run does there."""

import json
import sys
from pathlib import Path

import anyio

from od_lsp.agents.events import Text
from od_lsp.cli.terminal import TerminalPort
from od_lsp.studio.forms.form import Form


async def main():
    port = TerminalPort(Path.cwd(), as_json="--json" in sys.argv)
    messages = aiter(port.typed_lines())
    async with (
        anyio.create_task_group() as tasks,
        port.progress("Designing", tasks.cancel_scope.cancel) as tell,
    ):

        async def meanwhile():
            tell(Text(text="Said meanwhile.\n"))
            print("message:", await anext(messages, None), flush=True)

        tell(Text(text="A few questions."))
        if "--wait" in sys.argv:
            print("message:", await anext(messages, None), flush=True)
        tasks.start_soon(meanwhile)
        answers = await port.fill_in(Form.model_validate_json(sys.argv[1]))
        print("answers:", json.dumps(answers), flush=True)
    print("canceled" if tasks.cancel_scope.cancelled_caught else "ended")


anyio.run(main)
