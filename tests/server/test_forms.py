import pytest

from tests.support.editor import BY_HAND
from tests.support.forms import FERRY, form_of, heard, use_asking_agent

ASK, MESSAGE = "od/ask", "window/showMessageRequest"
DRAWS_FORMS = {"experimental": {"od": {"ask": True}}}


@pytest.fixture
def asked(site, editor):
    """A client, and its run's request."""

    def start(capabilities=None):
        use_asking_agent(site, *FERRY)
        client = editor(capabilities=capabilities, answers={ASK: BY_HAND, MESSAGE: BY_HAND})
        client.command("od.trust")
        return client, client.begin_command("od.generate", brief="A page for the ferry")

    return start


def test_od_ask_gets_the_form_and_a_refused_reply_comes_back(site, asked):
    client, run = asked(DRAWS_FORMS)
    first = client.asked(ASK)
    assert first["params"]["form"] == form_of(*FERRY).model_dump()
    given = {
        "show-fares": False,
        "riders": ["Commuters", "Cyclists"],
        "notes": "é\n🚢",
        "routes": 12,
    }
    client.send(id=first["id"], result={"answers": given})
    second = client.asked(ASK, 2)
    assert second["params"]["answers"] == given
    assert "from 1 to 9" in second["params"]["problem"]
    client.send(id=second["id"], result={"answers": given | {"routes": 2}})

    done = client.result(run)
    assert (done["status"], done["run"]) == ("succeeded", first["params"]["run"])
    assert heard(site) == [
        "- Who rides?: Commuters [value: daily], Cyclists",
        "- Which look?: Harbour [value: harbour]",
        "- Show fares?: No [value: false]",
        "- Routes: 2",
        "- Anything else?: é 🚢",
    ]
    assert client.params_of(MESSAGE) == []


@pytest.mark.parametrize("replies", [[None], [7, {"answers": []}, {"answers": {"x": 1}}]])
def test_a_dismissal_or_three_wrong_replies_leave_the_form_for_later(site, asked, replies):
    client, run = asked(DRAWS_FORMS)
    for number, reply in enumerate(replies, 1):
        client.send(id=client.asked(ASK, number)["id"], result=reply)
    done = client.result(run)
    assert (done["status"], done["form"]["id"]) == ("needs-input", "ferry")
    assert not (site / "heard.txt").exists()
    told = " ".join(params["message"] for params in client.params_of("window/showMessage"))
    assert ('Unknown question "x"' in told) == (len(replies) == 3)


def test_canceling_the_run_closes_the_form_and_a_late_reply_does_nothing(site, asked):
    client, run = asked(DRAWS_FORMS)
    request = client.asked(ASK)
    client.command("od.cancel")
    assert client.result(run)["status"] == "canceled"
    assert client.params_of("$/cancelRequest") == [{"id": request["id"]}]
    client.send(id=request["id"], result={"answers": {}})
    assert client.command("od.cancel") == {"canceled": []}
    assert not (site / "heard.txt").exists()


def test_a_client_that_fails_od_ask_gets_messages(site, asked):
    client, run = asked(DRAWS_FORMS)
    client.send(id=client.asked(ASK)["id"], error={"code": -32601, "message": "No handler"})
    client.send(id=client.asked(MESSAGE)["id"], result={"title": "Use the defaults"})
    assert client.result(run)["status"] == "succeeded"
    assert heard(site)[3] == "- Routes: 3"


def test_any_other_client_goes_through_messages(site, asked):
    client, run = asked()
    titles = ["Go through the questions", "[ ] Tourists", "Done", "Timetable", "No", "9", "Skip"]
    for number, title in enumerate(titles, 1):
        request = client.asked(MESSAGE, number)
        assert {"title": title} in request["params"]["actions"]
        client.send(id=request["id"], result={"title": title})
    assert client.result(run)["status"] == "succeeded"
    assert heard(site)[:2] == [
        "- Who rides?: Commuters [value: daily], Tourists",
        "- Which look?: Timetable [value: timetable]",
    ]
    assert client.params_of(ASK) == []


def test_a_forms_text_is_no_link_in_a_message(site, editor):
    use_asking_agent(site, {"label": "[Yes](command:workbench.action.quit)", "options": ["A"]})
    client = editor()
    client.command("od.trust")
    assert client.command("od.generate", brief="A page")["status"] == "needs-input"
    (message,) = client.params_of(MESSAGE)
    assert message["message"].startswith("[Yes] (command:")
