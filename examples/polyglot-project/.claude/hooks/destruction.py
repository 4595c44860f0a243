"""Refuses commands that destroy files or data."""
import json
import re
import sys

RULES = [
    (r"\brm\s+(-\w+\s+)+(/|~|\$HOME)", "deletes outside the project"),
    (r"\b(drop|truncate)\s+table\b", "destroys data"),
]


def main():
    command = json.load(sys.stdin).get("tool_input", {}).get("command", "")
    for pattern, why in RULES:
        if re.search(pattern, command, re.IGNORECASE):
            print(f"Refused: it {why}", file=sys.stderr)
            sys.exit(2)


if __name__ == "__main__":
    main()
