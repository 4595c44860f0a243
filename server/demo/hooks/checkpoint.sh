#!/bin/bash
mkdir -p "$HOME/.local/state/agent"
cp "$(jq -r '.transcript_path')" "$HOME/.local/state/agent/last-transcript.jsonl"
