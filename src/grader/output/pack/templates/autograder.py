"""Written by `cotejo pack`. Grades the current folder, and leaves what Classroom 50 collects."""

from __future__ import annotations

import itertools
import json
import os
import re
import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

RESULT = Path("result.json")
FEEDBACK = Path("release-body.md")
FULL_MARKS = 100
# GitHub takes 125,000 characters in a release.
LONGEST_FEEDBACK = 60_000


def apportion(total: int, shares: list[float]) -> list[int]:
    """Whole numbers that add up to `total`, each less than one away from its share of it."""
    whole = sum(shares) or 1
    due = [0] + [round(so_far / whole * total) for so_far in itertools.accumulate(shares)]
    return [after - before for before, after in zip(due, due[1:])]


def result(report: dict[str, Any]) -> dict[str, Any]:
    """Scores are whole there. Rounding never gives full marks to a program that lost points."""
    rows = report["tests"]
    score = int(report["score"] + 0.5)
    if report["score"] < FULL_MARKS:
        score = min(score, FULL_MARKS - 1)
    won = apportion(score, [row["score"] for row in rows])
    lost = apportion(FULL_MARKS - score, [row["max_score"] - row["score"] for row in rows])
    return {
        "schema": "classroom50/result/v1",
        "classroom": os.environ["CLASSROOM"],
        "assignment": os.environ["ASSIGNMENT"],
        "submission": os.environ["SUBMISSION_TAG"],
        "commit": os.environ["COMMIT_URL"],
        "release": os.environ["RELEASE_URL"],
        "review": os.environ.get("REVIEW_URL") or os.environ["COMMIT_URL"],
        # The runner puts the commit's own date in its place.
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": score,
        "max-score": FULL_MARKS,
        "tests": [
            {
                "test-name": row["name"],
                "passed": row["status"] == "passed",
                "score": earned,
                "max-score": earned + missed,
            }
            for row, earned, missed in zip(rows, won, lost)
        ],
    }


def feedback(report: dict[str, Any]) -> str:
    """Markdown in which nothing that a student wrote is markup."""
    broken = ["✗ " + row["output"] for row in report["tests"] if row["status"] != "passed"]
    text = "\n\n".join([report["output"], *broken])
    if len(text) > LONGEST_FEEDBACK:
        text = text[:LONGEST_FEEDBACK] + "[…]"
    fence = max(re.findall("`+", text), key=len, default="") + "```"
    return f"{fence}text\n{text}\n{fence}\n"


def main() -> int:
    # A student may have committed either, perhaps as a link.
    subprocess.run(["rm", "-rf", RESULT, FEEDBACK], check=True)
    script = Path(__file__).resolve().with_name("grade.sh")
    graded = subprocess.run(["sh", script], stdout=subprocess.PIPE, check=False)
    if graded.returncode != 0:
        # This says why there is no grade, and the runner reports an error instead of a score.
        sys.stdout.buffer.write(graded.stdout)
        return 2
    report = json.loads(graded.stdout)
    FEEDBACK.write_text(feedback(report), encoding="utf-8")
    RESULT.write_text(json.dumps(result(report), indent=2) + "\n", encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
