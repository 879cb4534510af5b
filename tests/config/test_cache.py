from pathlib import Path

from od_lsp.config.cache import DiskCache, open_cache


def test_any_damage_is_a_miss(tmp_path):
    cache = DiskCache(tmp_path)
    cache.put("key", b"[1, 2]")
    assert (cache.get("key"), cache.get("other")) == (b"[1, 2]", None)
    (entry,) = (path for path in tmp_path.iterdir() if path.name != "tally")
    stored = entry.read_bytes()
    for damaged in (b"", stored[:-1], stored.replace(b"2]", b"3]")):
        entry.write_bytes(damaged)
        assert cache.get("key") is None
    entry.unlink()
    entry.mkdir()
    cache.put("key", b"new")
    assert cache.get("key") is None
    assert list(tmp_path.glob("*.tmp")) == []


def test_it_stays_within_its_capacity_and_keeps_the_newest(tmp_path):
    cache = DiskCache(tmp_path, capacity=200_000)
    for number in range(200):
        cache.put(str(number), bytes(8_000))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
    assert (cache.get("0"), cache.get("199")) == (None, bytes(8_000))


def test_with_no_home_there_is_no_cache(monkeypatch):
    monkeypatch.setattr("od_lsp.config.cache.cache_directory", lambda: Path("~/.cache/od-lsp"))
    assert open_cache() is None
