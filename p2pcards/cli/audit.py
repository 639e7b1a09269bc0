"""`p2pcards audit`: checks transcripts, or folders of them."""

import argparse
import json
from pathlib import Path

from p2pcards.audit.report import Verdict
from p2pcards.audit.verdict import audit_file
from p2pcards.ui.text import harmless
from p2pcards.words import say

_STATUS = {Verdict.VALID: 0, Verdict.CHEATING: 1, Verdict.UNFINISHED: 3, Verdict.DAMAGED: 4}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=say("audit.help_files"))
    parser.add_argument("--json", action="store_true", help=say("audit.help_json"))


def run(args: argparse.Namespace) -> int:
    statuses = set()
    for name in args.files:
        report = audit_file(Path(name))
        statuses.add(_STATUS[report.verdict])
        if args.json:
            print(json.dumps(report.as_json(), ensure_ascii=False))
        else:
            print(harmless(f"{name}: {report.verdict}: {report.reason}"))
    return 1 if 1 in statuses else max(statuses)
