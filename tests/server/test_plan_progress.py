from tests.support.editor import FULL_WINDOW

AGENT = """
def plan(**statuses):
    todos = [{"content": text, "status": status} for text, status in statuses.items()]
    call = {"type": "tool_use", "id": "p", "name": "TodoWrite", "input": {"todos": todos}}
    send(type="assistant", message={"content": [call]})
    send(type="user", message={"content": [{"type": "tool_result", "tool_use_id": "p"}]})

plan(Copy="pending", Grid="in_progress")
write_with_tool("index.html", "<p>Fares")
plan(Copy="pending", Grid="completed")
plan(Copy="in_progress", Grid="completed", Map="pending", Check="pending")
plan()
plan(Copy="completed", Grid="completed", Check="in_progress")
plan(Copy="completed", Grid="completed", Check="completed")
finish()
"""
SHOWN = [
    (0, "Plan, 0 of 2 done: Grid"),
    (50, "Plan, 1 of 2 done: Copy"),
    (50, "Plan, 1 of 4 done: Copy"),
    (66, "Plan, 2 of 3 done: Check"),
    (100, "Plan, 3 of 3 done: finished"),
]


def test_the_plan_is_a_percentage_that_starts_at_0_and_never_falls(site, editor):
    site.use_scripted_agent(AGENT)
    client = editor(capabilities=FULL_WINDOW)
    for _ in range(2):
        client.received.clear()
        client.command("od.generate", brief="A page", yes=True)
        assert client.progress("begin")[0]["value"]["percentage"] == 0
        reports = [
            (p["value"]["percentage"], p["value"]["message"]) for p in client.progress("report")
        ]
        assert [report for report in reports if report[1].startswith("Plan")] == SHOWN
        assert (0, "Grid · Write index.html") in reports
        assert reports == sorted(reports, key=lambda report: report[0])


def test_the_terminal_shows_the_same(site):
    site.use_scripted_agent(AGENT)
    lines = site.run("run", "--yes", "A page").stdout.splitlines()
    assert [line for line in lines if "Plan" in line] == [
        f"  > [{percentage}%] {text}" for percentage, text in SHOWN
    ]
