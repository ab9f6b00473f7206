"""Files as people save them, and outputs that fail."""

import os
import resource
import signal
import subprocess

import pytest

CLEAN = """\
func.func @f(%x: i32) -> i32 attributes {a.b = "é"} { // naïve
  %y = arith.addi %x, %x : i32
  return %y : i32
}
"""
PRINTED = """\
module {
  func.func @f(%arg0: i32) -> i32 attributes {a.b = "\\C3\\A9"} {
    %0 = arith.addi %arg0, %arg0 : i32
    return %0 : i32
  }
}

"""
MANY_FUNCTIONS = "".join(f"func.func private @f{number}()\n" for number in range(5000))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.rstrip().encode(),
        CLEAN.encode().replace("ï".encode(), b"\xef"),
    ],
    ids=["clean", "bom", "crlf", "cr", "tabs", "no-final-newline", "latin-1-comment"],
)
def test_same_result_however_it_was_saved(opt, tmp_path, data):
    (tmp_path / "in.mlir").write_bytes(data)
    assert opt("in.mlir").stdout == PRINTED


def test_any_locale(opt):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert opt(text=CLEAN, env=ascii_only).stdout == PRINTED
    assert "// naïve" in opt(text="oops // naïve", env=ascii_only, status=1).stderr


def test_empty_file(opt):
    assert opt().stdout == "module {\n}\n\n"


@pytest.mark.parametrize(
    ("data", "cause"), [(CLEAN.encode("utf-16"), "it is UTF-16"), (b"ML\xefR\x0dMLIR", "it is MLIR bytecode")]
)
def test_other_formats(opt, data, cause):
    assert cause in opt(text=data, status=1).stderr


def test_unreadable_paths(opt, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "cannot read 'missing.mlir': No such file" in opt("missing.mlir", status=1).stderr
    assert "cannot read '.': Is a directory" in opt(".", status=1).stderr
    assert "cannot read 'loop': Too many levels" in opt("loop", status=1).stderr
    assert "cannot write 'no/out': No such file" in opt("-o", "no/out", status=1).stderr


def test_error_shows_the_line_and_keeps_it_text(opt):
    done = opt(text="module {\n\t%x = [bold]\x1b[2J\n}", status=1)
    assert done.stderr == (
        "<stdin>:2:6: error: expected operation name in quotes\n        %x = [bold]\\1B[2J\n            ^\n"
    )


def test_error_in_a_very_long_line_is_short(opt):
    done = opt(text=MANY_FUNCTIONS.replace("\n", " ").replace("@f2500(", "@f2500(?"), status=1)
    assert "@f2500(?" in done.stderr and len(done.stderr) < 1000


def test_output_may_be_the_input_through_a_link(opt, tmp_path):
    target = tmp_path / "in.mlir"
    target.write_text(CLEAN, "utf-8")
    target.chmod(0o640)
    (tmp_path / "link").symlink_to(target)
    opt("in.mlir", "-o", "link")
    assert target.read_text() == PRINTED and target.stat().st_mode & 0o777 == 0o640
    assert (tmp_path / "link").is_symlink()


def test_output_to_a_device(opt):
    assert opt("-o", os.devnull, text=CLEAN).stdout == ""
    assert not os.path.isfile(os.devnull)


def _limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))


@pytest.mark.parametrize(
    ("text", "setup"),
    [("oops", None), (CLEAN + "// -----\noops", None), (MANY_FUNCTIONS, _limit_file_size)],
    ids=["error", "error-in-one-chunk", "no-room"],
)
def test_output_is_untouched_on_failure(opt, tmp_path, text, setup):
    (tmp_path / "out").write_text("precious")
    opt("--split-input-file", "-o", "out", text=text, status=1, preexec_fn=setup)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "precious"}


def test_closed_pipe_is_quiet(command):
    done = command("sh", "-c", "tensoropt | head -n 1", text=MANY_FUNCTIONS)
    assert (done.stdout, done.stderr) == ("module {\n", "")


def test_interrupt_is_quiet(tmp_path):
    (tmp_path / "out").write_text("precious")
    process = subprocess.Popen(
        ["tensoropt", "-o", tmp_path / "out"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    process.stdin.write(b"\n" * 1_000_000)  # More than a pipe holds, so it has started to read.
    process.send_signal(signal.SIGINT)
    assert process.communicate() == (None, b"")
    assert process.returncode == 130 and (tmp_path / "out").read_text() == "precious"


def _on_terminal(text, *flags, **environment):
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    subprocess.run(["tensoropt", *flags], input=text.encode(), stdout=terminal, stderr=terminal, env=environment)
    shown = os.read(screen, 100_000).decode()
    os.close(screen)
    os.close(terminal)
    return shown


def test_colour_on_a_terminal_only():
    assert "\x1b[36m%arg0" in _on_terminal(CLEAN)
    assert "\x1b[1;31merror" in (error := _on_terminal("[red]oops[/red]")) and "[red]oops[/red]" in error
    assert "\x1b" not in _on_terminal(CLEAN, NO_COLOR="1") + _on_terminal("oops", NO_COLOR="1")


def test_progress_on_a_terminal_only(opt):
    text, flags = CLEAN.replace("addi", "subi"), ("--canonicalize", "--check-rewrites", "-o", "/dev/null")
    assert "checking @f after canonicalize" in _on_terminal(text, *flags)
    assert "checking" not in opt(*flags, text=text).stderr


@pytest.mark.parametrize("cache", ["unwritable", "damaged"])
def test_a_useless_table_cache_does_no_harm(opt, tmp_path, cache):
    environment = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    if cache == "unwritable":
        (tmp_path / "cache").write_text("a file, not a folder")
    else:
        opt(env=environment)
        tables = list((tmp_path / "cache/tensoropt").iterdir())
        assert tables
        for path in tables:
            path.write_bytes(path.read_bytes()[:100])
    assert opt(env=environment).stdout == "module {\n}\n\n"


def test_a_plain_run_imports_only_what_it_needs(opt):
    opt(text=CLEAN)  # The first run builds the tables.
    imports = opt("--canonicalize", text=CLEAN, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert " lark.utils\n" in imports and not [it for it in ("rich", "numpy", "lark.lark") if f" {it}" in imports]


@pytest.mark.parametrize(
    "template",
    [
        'module attributes {{a.b = "{}"}} {{}}',
        'module attributes {{a.b = dense<"0x{}"> : tensor<5000xi8>}} {{}}',
        "module attributes {{a.b = dense_resource<w> : tensor<5000xi8>}} {{}}\n"
        '{{-# dialect_resources: {{builtin: {{w: "0x01000000{}"}}}} #-}}',
    ],
    ids=["string", "dense", "resource"],
)
def test_a_long_string_passes_through_whole(opt, template):
    digits = bytes(n % 251 for n in range(5000)).hex().upper()
    assert f'{digits}"' in opt(text=template.format(digits)).stdout
