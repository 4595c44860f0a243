#!/bin/bash
# Every decision is made by the platform team's policy engine.
exec policy-engine decide --bundle "$CLAUDE_PROJECT_DIR/policy" --format claude-hook
