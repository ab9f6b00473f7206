"""Files as people save them, and outputs that fail."""

import os
import resource
import shutil
import signal
import subprocess
import sys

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


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("func.func", "```mlir\nfunc.func", "1:1", "a Markdown code fence"),
        ("\n}\n", "\n}\n```\n", "5:1", "a Markdown code fence"),
        ("  %y", "\u00a0 %y", "2:1", "no-break space (U+00A0); replace it with a plain space"),
        ("addi", "ad\u200bdi", "2:16", "zero width space (U+200B), which is invisible"),
        ("addi", "\u0430ddi", "2:14", "cyrillic small letter a"),
        ("  return", "\ufeff  return", "3:1", "byte order mark"),
        ("-> i32", "\u2192 i32", "1:23", "rightwards arrow (U+2192); replace it with '->'"),
        ("-> i32", "-&gt; i32", "1:24", "an HTML entity"),
        ("-> i32", "-> tensor<4\u00d7i32>", "1:34", "multiplication sign (U+00D7); replace it with 'x'"),
        ('"é"', "\u201ca\u201d", "1:48", "left double quotation mark"),
        ("arith.addi", "\x1b[1marith.addi\x1b[0m", "2:8", "a terminal colour code"),
        ("arith.addi", "^[[1;31marith.addi", "2:8", "a terminal colour code"),
    ],
)
def test_what_pasting_leaves_is_named(opt, old, new, place, cause):
    errors = opt(text=CLEAN.replace(old, new), status=1).stderr
    assert errors.startswith(f"<stdin>:{place}: error: unexpected character: {cause}")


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


@pytest.mark.parametrize("old", ["short", "long" * 100])
def test_output_keeps_hard_links(opt, tmp_path, old):
    (tmp_path / "out").write_text(old)
    (tmp_path / "link").hardlink_to(tmp_path / "out")
    opt("-o", "out", text=CLEAN)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": PRINTED, "link": PRINTED}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_output_keeps_its_owner(opt, tmp_path):
    (tmp_path / "out").touch()
    os.chown(tmp_path / "out", 123, 456)
    opt("-o", "out")
    assert ((tmp_path / "out").stat().st_uid, (tmp_path / "out").stat().st_gid) == (123, 456)


def test_output_keeps_extended_attributes(opt, tmp_path):
    (tmp_path / "out").touch()
    try:
        os.setxattr(tmp_path / "out", "user.origin", b"here")
    except (AttributeError, OSError):
        pytest.skip("the file system has none")
    opt("-o", "out", text=CLEAN)
    assert os.getxattr(tmp_path / "out", "user.origin") == b"here" and (tmp_path / "out").read_text() == PRINTED


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/3", "link"])
def test_output_to_a_descriptor_appends(command, tmp_path, name):
    (tmp_path / "log").write_text("first\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    command("sh", "-c", f"{{ tensoropt -o {name}; echo last; }} >> log 2>&1 3>&1", text=CLEAN)
    assert (tmp_path / "log").read_text() == f"first\n{PRINTED}last\n"


def test_a_read_only_output_is_refused(opt, tmp_path):
    (tmp_path / "out").write_text("precious")
    (tmp_path / "out").chmod(0o444)
    assert "cannot write 'out': it is read-only" in opt("-o", "out", status=1).stderr
    assert (tmp_path / "out").read_text() == "precious"


@pytest.fixture
def unshare():
    """A prefix that runs a command in a user namespace."""
    if (
        not shutil.which("unshare")
        or subprocess.run(["unshare", "--user", "--map-root-user", "--mount", "true"]).returncode
    ):
        pytest.skip("it takes a user namespace")
    return "unshare", "--user"


def test_output_in_a_read_only_folder(command, tmp_path, unshare):
    (tmp_path / "out").write_text("old")
    tmp_path.chmod(0o555)
    command(*unshare, "--map-user=54321", "tensoropt", "-o", "out", text=CLEAN)
    assert (tmp_path / "out").read_text() == PRINTED


def test_a_full_disk_leaves_a_linked_output_as_it_was(command, tmp_path, unshare):
    """There is room for the draft, but not for a second copy."""
    script = """mount -t tmpfs -o size=200k none . && cd "$PWD" && echo precious > out && ln out link
        tensoropt -o out; cat out; ls -A"""
    done = command(*unshare, "--map-root-user", "--mount", "sh", "-c", script, text=MANY_FUNCTIONS)
    assert "No space left" in done.stderr and done.stdout == "precious\nlink\nout\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_while_writing_leaves_the_old_file_alone(command, tmp_path, number):
    script = f"""
import signal
from tensoropt.cli.files import write_bytes
signal.signal({number:d}, signal.SIG_DFL)
write_bytes("out", (signal.raise_signal({number:d}) or b"new" for _ in range(2)))
"""
    (tmp_path / "out").write_text("precious")
    command(sys.executable, "-c", script, status=-number)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "precious"}


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("tensoropt <&-", "cannot read standard input: it is not open"),
        ("tensoropt >&-", "cannot write standard output: it is not open"),
        ("tensoropt --help >&-", "Bad file descriptor"),
    ],
)
def test_closed_streams(command, script, message):
    assert message in command("sh", "-c", script, status=1).stderr


def test_closed_streams_that_are_not_needed(command, tmp_path):
    (tmp_path / "in").write_text(CLEAN, "utf-8")
    command("sh", "-c", "tensoropt in -o out --mlir-timing <&- >&- 2>&-")
    assert (tmp_path / "out").read_text() == PRINTED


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


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"], ids=["plain", "byte order mark"])
def test_a_large_file_reads_like_a_small_one(opt, tmp_path, start):
    text = "é" * 1_000_000
    (tmp_path / "in.mlir").write_bytes(start + f'module attributes {{a.b = "{text}"}} {{}} // '.encode() + b"\xff")
    assert opt("in.mlir").stdout == 'module attributes {a.b = "' + r"\C3\A9" * len(text) + '"} {\n}\n\n'


def test_a_large_bytecode_file_is_named_as_such(opt, tmp_path):
    (tmp_path / "in.mlirbc").write_bytes(b"ML\xefR" + bytes(2_000_000))
    assert "it is MLIR bytecode" in opt("in.mlirbc", status=1).stderr
