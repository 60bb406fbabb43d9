"""`undercroft check`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from undercroft import english
from undercroft.errors import OptionError, UndercroftError


def check(*files: Annotated[Path, Parameter(name="FILE")]) -> int:
    """Prove that adventures can be finished, and name each fault with its place.

    Exits with 1 if any has a fault, and with 2 if any cannot be read.

    Parameters
    ----------
    files
        Adventure files, or written keys. For a key it also says what is played, by line.
    """
    from undercroft.api import keys, reading

    if not files:
        raise OptionError("Name the adventure to check: undercroft check FILE")
    status = 0
    for file in files:
        try:
            remarks = keys.checked(keys.read_file(file)) if reading.is_key(file) else None
            faults, warnings = reading.check(file) if remarks is None else keys.verdict(remarks)
        except UndercroftError as error:
            # One unreadable file should not hide the verdicts on the others.
            print(f"undercroft: {english.printable(str(error))}", file=sys.stderr)
            status = 2
            continue
        found = english.counted(len(faults), "fault") if faults else "sound"
        besides = f", with {english.counted(len(warnings), 'warning')}" if warnings else ""
        print(f"{file}: {found}{besides}.")
        for kind, findings in (("Fault", faults), ("Warning", warnings)):
            for finding in findings:
                print(f"  {kind}. {english.printable(finding)}")
        for remark in remarks or ():
            if remark.kind not in ("fault", "warning"):
                lead = {"played": "played: ", "suggestion": "suggestion: "}.get(remark.kind, "")
                print(f"  {remark.place}: {lead}{english.printable(remark.text)}")
        status = max(status, bool(faults))
    return int(status)
