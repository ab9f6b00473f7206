"""Runs the examples in the README and under docs/.

- A `console` block is a session: each `$` line is run, and must print what follows it. `...` stands for any text.
- A block whose preceding paragraph ends in a file name and a colon is saved under that name first.
- An `mlir` block with a RUN line is a lit test, and a `pycon` block is a doctest.
"""

import doctest
import re
import shutil
import subprocess

import pytest
from generate import DOCS, PAGES, regenerated
from lit_inputs import FILES

from tensoropt.cli.opt_flags import FLAGS

ALL_PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
BLOCK = re.compile(r"(?:`([\w./-]+\.\w+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.M | re.S)


def shell(script, folder):
    command = ["bash", "-o", "pipefail", "-c", script]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def run_session(text, folder):
    for script, expected in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text):
        output = shell(script, folder).stdout.rstrip()
        if not doctest.OutputChecker().check_output(expected.rstrip(), output, doctest.ELLIPSIS):
            assert output == expected.rstrip(), script


def run_lit_test(text, folder):
    (folder / "example.mlir").write_text(text, "utf-8")
    for line in re.findall(r"// RUN: (.*)", text):
        done = shell(line.replace("%s", "example.mlir").replace("FileCheck", "filecheck"), folder)
        assert done.returncode == 0, text + done.stdout


@pytest.mark.parametrize(
    "page", [it for it in ALL_PAGES if BLOCK.search(it.read_text("utf-8"))], ids=lambda it: it.name
)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(DOCS / "examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for file, language, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text, "utf-8")
        elif language == "console":
            run_session(text, tmp_path)
        elif language == "mlir" and "// RUN:" in text:
            run_lit_test(text, tmp_path)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False).failed
            names = examples.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_generated_tables_are_current(page):
    assert page.read_text("utf-8") == regenerated(page), "run: python tests/docs/generate.py"


def test_every_flag_is_documented():
    manual = (DOCS / "cli.md").read_text("utf-8")
    assert not [flag.opts[0] for flag in FLAGS if f"`{flag.opts[0]}" not in manual]


def test_links_lead_somewhere():
    for page in ALL_PAGES:
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|mlir))[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_each_difference_names_a_lit_case():
    suite = "".join(path.read_text("utf-8", "replace") for path in FILES)
    names = re.findall(r"`(@\w+)` \|$", (DOCS / "differences.md").read_text("utf-8"), re.M)
    assert names and not [name for name in names if f"func.func {name}(" not in suite]
