"""The `tensoropt-update-checks` command."""

from __future__ import annotations

import codecs
import os
import re
import shlex
import subprocess
import sysconfig

import click

from tensoropt.cli import console
from tensoropt.cli.check_lines import with_checks, without_checks
from tensoropt.cli.command import Command
from tensoropt.cli.files import read_bytes, write_bytes
from tensoropt.cli.opt_flags import SPLIT_MARKER


def _update_checks(files: tuple[str, ...]) -> int:
    """Run each file's RUN lines, and write or refresh its CHECK lines in place.

    Like lit, it hands the RUN lines to a shell: use it on tests that you trust.
    """
    status = 0
    for path in files:
        try:
            _update(path)
        except click.ClickException as error:
            console.report_line(path, "error", error.format_message())
            status = 1
    return status


def _update(path: str) -> None:
    data = read_bytes(path)
    text = data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    outputs = _outputs(path, text)
    updated = without_checks(text, list(outputs)).rstrip("\n") + "\n"
    for prefix, output in outputs.items():
        chunks, replies = updated.split(SPLIT_MARKER), re.split(f"(?m)^{SPLIT_MARKER}$", output)
        if len(chunks) != len(replies):
            chunks, replies = [updated], [output]
        updated = SPLIT_MARKER.join(with_checks(*pair, prefix) for pair in zip(chunks, replies, strict=True))
    # The file keeps its own line ends and byte order mark.
    new = updated.replace("\n", "\r\n" if b"\r\n" in data else "\n").encode("utf-8", "surrogateescape")
    new = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8) + new
    if new != data:
        write_bytes(path, [new])


def _outputs(path: str, text: str) -> dict[str, str]:
    """For each check prefix, what the RUN lines pipe into FileCheck."""
    outputs: dict[str, str] = {}
    for line in "\n".join(re.findall(r"(?m)^[ \t]*//[ \t]*RUN:(.*?)[ \t]*$", text)).replace("\\\n", " ").split("\n"):
        if piped := re.fullmatch(r"(?i)(.*)\|\s*FileCheck\b(.*)", line):
            named = re.search(r"""check-prefix(?:es)?[= ]["']?([\w,-]+)""", piped[2])
            # Of several prefixes, the last is by custom the one that no other RUN line shares.
            prefix = named[1].split(",")[-1] if named else "CHECK"
            output = _run(piped[1].strip(), path)
            if outputs.setdefault(prefix, output) != output:
                raise click.ClickException(f"two RUN lines with the prefix {prefix} give different output")
    if not outputs:
        raise click.ClickException("no RUN line pipes into FileCheck")
    return outputs


def _run(command: str, path: str) -> str:
    folder = shlex.quote(os.path.dirname(os.path.abspath(path)))
    substitutions = {"%s": shlex.quote(os.path.abspath(path)), "%S": folder, "%p": folder, "%%": "%"}
    script = re.sub("|".join(substitutions), lambda match: substitutions[match[0]], command)
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", script],
        env={**os.environ, "PATH": search_path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
    if done.returncode:
        raise click.ClickException(f"'{command}' exited with status {done.returncode}:\n{done.stderr.rstrip()}")
    return done.stdout


main = Command(
    "tensoropt-update-checks",
    callback=_update_checks,
    params=[click.Argument(["files"], nargs=-1, required=True)],
    help=_update_checks.__doc__,
)
