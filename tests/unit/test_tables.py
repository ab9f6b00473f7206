"""Where the parser's tables come from."""

import os

import pytest

from tensoropt.syntax import tables


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(tables, "_PACKAGED", str(tmp_path / "packaged"))
    return tmp_path / "cache/tensoropt"


@pytest.fixture
def was_built(cache, tmp_path):
    """Loads the tables of a grammar for one word, and checks them."""

    def load(word="yes"):
        builds = []
        (path := tmp_path / "word.lark").write_text(f'start: "{word}"')
        source = tables.GrammarSource("word", [str(path)], ["start"], generated_rules=lambda: builds.append(1) or [])
        assert list(tables.load_tables(source).literals) == [word]
        return bool(builds)

    return load


def test_the_cache_serves_until_the_grammar_changes(was_built):
    assert [was_built(), was_built(), was_built("no"), was_built()] == [True, False, True, False]


def test_packaged_tables_need_no_cache(was_built, cache, tmp_path):
    was_built()
    cache.rename(tmp_path / "packaged")
    assert not was_built() and not cache.exists()
    assert was_built("no")


@pytest.mark.parametrize("damage", [lambda it: it[:20], lambda it: it.replace(b"yes", b"yet")], ids=["cut", "flipped"])
@pytest.mark.parametrize("folder", ["cache/tensoropt", "packaged"])
def test_damaged_tables_are_built_again(was_built, cache, tmp_path, folder, damage):
    was_built()
    (path,) = cache.rename(tmp_path / folder).iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [was_built(), was_built()] == [True, False]


def test_an_unwritable_cache_does_no_harm(was_built, cache):
    cache.parent.write_text("a file, not a folder")
    assert was_built() and was_built()


def test_no_cache_without_a_home(was_built, tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    assert was_built() and os.listdir(tmp_path) == ["word.lark"]
