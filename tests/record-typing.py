#!/usr/bin/env python3
"""Records the cases of tests/fixtures/typing on each Node of HEXLOOP_NODES, with a terminal for standard input.

A case prints a line that ends in `?` when it is ready for more. It is given a name, an empty line, and then Ctrl-D.
This is Python because Node cannot open a terminal.
"""
import json
import os
import pty
import subprocess
import threading
from pathlib import Path

TYPED = ["Ада\n", "\n", "\x04"]
PATIENCE_SECONDS = 20


def run(node, case):
    keyboard, terminal = pty.openpty()
    process = subprocess.Popen([node, case], stdin=terminal, stdout=subprocess.PIPE, encoding="utf8")
    watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
    watchdog.start()
    typed, printed = iter(TYPED), ""
    for line in process.stdout:
        printed += line
        if line.endswith("?\n"):
            os.write(keyboard, next(typed).encode())
    code = process.wait()
    watchdog.cancel()
    os.close(keyboard)
    os.close(terminal)
    if code < 0:
        raise SystemExit(f"{case} does not end on {node}")
    return printed, code


def major_of(node):
    return subprocess.check_output([node, "--version"], text=True)[1:].split(".")[0]


nodes = {major_of(node): node for node in os.environ.get("HEXLOOP_NODES", "node").split(os.pathsep)}
for case in sorted((Path(__file__).parent / "fixtures/typing").glob("*.js")):
    seen = {}
    for major, node in sorted(nodes.items()):
        seen.setdefault(run(node, case), {})[major] = 1
    outcomes = [{"stdout": stdout, "exitCode": code, "seen": majors} for (stdout, code), majors in seen.items()]
    case.with_suffix(".json").write_text(json.dumps({"runs": 1, "outcomes": outcomes}, ensure_ascii=False) + "\n")
