"""Written by `cotejo pack`. Shows the result of grade.sh, and fails the job unless all is correct."""

import base64
import json
import os
import re
import sys


def main() -> int:
    result = json.loads(base64.b64decode(os.environ["COTEJO_RESULTS"]))
    points = round(sum(test["score"] for test in result["tests"]), 2)
    score = f"{points:g}/{result['max_score']}"
    signs = {"pass": "✓", "fail": "✗"}
    tests = (f"{signs[test['status']]} {test['name']}\n{test['test_code']}" for test in result["tests"])
    text = "\n".join(tests)
    sys.stdout.buffer.write(f"{text}\n::notice title=Autograding complete::Points {score}\n".encode())
    # Within this fence, nothing that a student wrote is markup.
    fence = max(re.findall("`+", text), key=len, default="") + "```"
    with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as summary:
        summary.write(f"## {score}\n\n{fence}text\n{text}\n{fence}\n")
    return 0 if result["status"] == "pass" else 1


if __name__ == "__main__":
    sys.exit(main())
