"""An undo asks about all that may be the person's work, and about nothing else."""

import json
import shutil

import pytest

from od_lsp.errors import UserError
from od_lsp.studio.checkpoints.objects import Objects
from od_lsp.studio.checkpoints.shelf import fetch, run_file, shelve
from od_lsp.studio.review.restoring import Restorer
from od_lsp.studio.review.undo import CANCEL, KEEP, UNDO_ALL
from tests.support.bench import in_loop, picture

NAMES = ("sure", "saved", "later", "shell", "typing", "overwritten")


async def mixed_run(bench):
    for name in NAMES:
        bench.write(name, "old")
    async with bench.run():
        for name in ("sure", "saved", "later", "typing", "deep/er/new"):
            await bench.agent_writes(name, "agent")
        bench.user_saves("saved", "mine")
        bench.write("shell", "who knows")
        bench.user_saves("overwritten", "mine")
        await bench.agent_writes("overwritten", "agent")
    bench.write("later", "mine")
    bench.person.unsaved_files = [bench / "typing", bench / "unrelated"]


@in_loop
async def test_with_nobody_to_ask_nothing_changes_and_the_flags_are_named(bench):
    await mixed_run(bench)
    left = picture(bench.folder)
    with pytest.raises(UserError, match=r"--yes .* --keep-edits"):
        await bench.undo()
    (question,) = bench.person.questions
    assert [name for name in (*NAMES, "deep", "unrelated") if name in question] == list(NAMES[1:])
    bench.person.answers = [CANCEL]
    assert (await bench.undo()).status == "canceled"
    assert picture(bench.folder) == left
    assert len((await bench.command("listRuns")).runs) == 1


@in_loop
async def test_keeping_edits_brings_back_a_save_that_the_agent_wrote_over(bench):
    await mixed_run(bench)
    assert "overwritten changed again after you saved it" in bench.changes.notices[0]
    (copy,) = (await bench.command("showRun")).saved_copies
    assert (copy.path, (bench / copy.copy_path).read_text()) == ("overwritten", "mine")
    bench.person.answers = [KEEP]
    undone = await bench.undo()
    mine = dict.fromkeys(("saved", "later", "overwritten"), "mine")
    assert bench.texts() == mine | {"sure": "old", "shell": "who knows", "typing": "agent"}
    assert not (bench / "deep").exists()
    assert {each.path: each.reason for each in undone.kept} == {
        "later": "changed-after",
        "overwritten": "changed-during",
        "saved": "changed-during",
        "shell": "unreported",
        "typing": "unsaved",
    }
    await bench.undo(run=bench.id, yes=True)
    assert bench.texts() == dict.fromkeys(NAMES, "old")


@in_loop
async def test_undoing_all_can_be_undone(bench):
    await mixed_run(bench)
    left = picture(bench.folder)
    bench.person.answers = [UNDO_ALL]
    undone = await bench.undo()
    assert (bench.texts(), len(bench.person.questions)) == (dict.fromkeys(NAMES, "old"), 1)
    bench.person.unsaved_files = []
    await bench.undo(run=undone.run[:6])
    assert picture(bench.folder) == left


@in_loop
async def test_what_is_saved_while_the_question_is_open_is_asked_about_again(bench):
    await mixed_run(bench)
    bench.person.answers = [lambda: bench.write("sure", "mine") or UNDO_ALL, CANCEL]
    await bench.undo()
    assert ["sure" in question for question in bench.person.questions] == [False, True]
    assert bench.texts()["sure"] == "mine"


@in_loop
async def test_a_file_saved_in_the_middle_of_an_undo_is_left(bench, monkeypatch):
    bench.write("page", "old")
    async with bench.run():
        await bench.agent_writes("page", "agent")
        await bench.agent_writes("new", "agent")
    restore = Restorer.restore
    monkeypatch.setattr(Restorer, "restore", lambda it: bench.write("page", "mine") or restore(it))
    undone = await bench.undo()
    assert (undone.status, bench.texts()) == ("failed", {"page": "mine"})
    assert "Could not undo page" in undone.error
    assert (undone.restored, undone.removed) == ([], ["new"])


@in_loop
async def test_an_agent_ahead_of_its_reports_raises_no_doubt(bench):
    bench.write("page", "old")
    async with bench.run():
        bench.user_saves("page", "old")
        for text in ("first", "second"):
            await bench.keeper.before_write([bench / "page"])
            bench.write("page", text)
        bench.write("other", "second")
        for name in ("page", "page", "other", "other"):
            await bench.keeper.after_write(bench / name)
    await bench.undo()
    assert (bench.texts(), bench.changes.notices) == ({"page": "old"}, ())


@pytest.mark.parametrize("after_failed_edit", [False, True])
@in_loop
async def test_an_edit_by_another_program_between_two_writes_is_noticed(bench, after_failed_edit):
    async with bench.run():
        await bench.agent_writes("page", "first", asks=True)
        if after_failed_edit:
            await bench.keeper.before_write([bench / "page"])
        bench.write("page", "mine")
        await bench.agent_writes("page", "second", asks=True)
    await bench.undo(keepEdits=True)
    assert bench.texts() == {"page": "mine"}


@in_loop
async def test_a_save_just_before_a_late_report_is_not_the_agents(bench):
    async with bench.run():
        bench.write("page", "mine")
        await bench.keeper.after_write(bench / "page")
        bench.keeper.user_saved(bench / "page")
    await bench.undo(keepEdits=True)
    assert bench.texts() == {"page": "mine"}


@in_loop
async def test_with_a_damaged_journal_nothing_is_sure(bench):
    async with bench.run():
        await bench.agent_writes("page", "agent")
    with run_file(bench.id, "journal").open("a") as journal:
        journal.write('\n["saved", "pa')
    with pytest.raises(UserError, match="page"):
        await bench.undo()


@in_loop
async def test_with_no_id_each_undo_goes_further_back(bench):
    ids = []
    for text in ("one", "two", None):
        async with bench.run():
            if text:
                await bench.agent_writes("page", text)
            else:
                bench.user_saves("notes", "mine")
        ids.append(bench.id)
    first = await bench.undo()
    await bench.undo(run=first.run)
    assert [(await bench.undo()).undoes for _ in range(2)] == [ids[1], ids[0]]
    assert bench.texts() == {"notes": "mine"}
    with pytest.raises(UserError, match="left to undo"):
        await bench.undo()
    assert (await bench.undo(run=ids[0])).run is None


@pytest.mark.parametrize("answer", ["yes", "keepEdits"])
@in_loop
async def test_a_parent_that_has_become_a_link_is_not_followed(bench, tmp_path, answer):
    bench.write("css/changed", "old")
    bench.write("css/deleted", "old")
    async with bench.run():
        await bench.agent_writes("css/changed", "agent")
        await bench.agent_writes("css/new", "agent")
        (bench / "css/deleted").unlink()
    outside = (bench / "css").rename(tmp_path / "outside")
    (bench / "css").symlink_to(outside)
    beyond = picture(outside)
    await bench.undo(**{answer: True})
    assert picture(outside) == beyond
    assert bench.texts() == (
        {"css/changed": "old", "css/deleted": "old"} if answer == "yes" else {}
    )


@in_loop
async def test_a_folder_that_has_moved_or_a_name_that_leaves_it_is_refused(bench, tmp_path):
    async with bench.run():
        await bench.agent_writes("page", "agent")
    moved = bench.folder.rename(tmp_path / "moved")
    bench.folder.symlink_to(moved)
    with pytest.raises(UserError, match="moved or removed"):
        await bench.undo(run=bench.id)
    trees = fetch(run_file(bench.id, "outcome")).trees
    leaving = (tree._replace(entries={"../page": tree.entries["page"]}) for tree in trees)
    shelve(run_file(bench.id, "outcome"), *leaving)
    with pytest.raises(UserError, match="is damaged"):
        await bench.undo(run=bench.id)
    assert (moved / "page").exists()


@pytest.mark.parametrize("damage", ["missing", "altered", "record", "newer"])
@in_loop
async def test_damage_refuses_before_anything_is_changed(bench, damage):
    bench.write("a", "old a")
    bench.write("z", "old z")
    async with bench.run():
        for name in "amz":
            await bench.agent_writes(name, "agent")
    record = run_file(bench.id, "outcome")
    copy = Objects().path(fetch(record).trees[0].at("z").digest)
    if damage == "missing":
        copy.unlink()
    elif damage == "altered":
        copy.write_text("old y")
    elif damage == "record":
        record.write_bytes(record.read_bytes().replace(b'"z"', b'"y"'))
    else:
        (record.parents[1] / "format").write_text(json.dumps(2))
    with pytest.raises(UserError, match="damaged"):
        await bench.undo(yes=True)
    assert bench.texts() == dict.fromkeys("amz", "agent")
    assert len((await bench.command("listRuns")).runs) == 1


@in_loop
async def test_a_folder_of_the_runs_stays_for_the_file_that_the_person_put_in_it(bench):
    async with bench.run():
        await bench.agent_writes("made/page", "agent")
    bench.write("made/notes", "mine")
    await bench.undo()
    assert bench.texts() == {"made/notes": "mine"}


@in_loop
async def test_a_folder_that_was_emptied_and_removed_is_filled_again(bench):
    bench.write("css/site", "old")
    async with bench.run():
        shutil.rmtree(bench.folder)
    bench.folder.mkdir()
    await bench.undo(yes=True)
    assert bench.texts() == {"css/site": "old"}


@in_loop
async def test_a_save_that_comes_back_is_not_called_both_restored_and_kept(bench):
    bench.write("a.html", "old")
    async with bench.run():
        bench.user_saves("a.html", "mine")
        await bench.agent_writes("a.html", "theirs")
    await bench.undo(keepEdits=True)
    assert bench.texts() == {"a.html": "mine"}
    assert "Brought back what was saved in a.html" in bench.person.told[-1]
    assert bench.person.told[-1].count("a.html") == 1
