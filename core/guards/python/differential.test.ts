import { execFileSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { compareWithReality, payloadOf } from '../../testing/guards';
import { expectOnlyCureBlocks } from '../../testing/mistakes';
import { MISTAKES } from './fixtures/mistakes';

const SEED = 20_261_225;
const GUARDS = 16;
const COMMANDS = ['rm -rf /', 'git push --force origin main', 'cat .env', "echo 'open", 'ls && RM -fr ~', ''];

const readers = fc.constantFrom(
  'data = json.load(sys.stdin)\ncommand = data.get("tool_input", {}).get("command", "")',
  'command = json.loads(sys.stdin.read() or "{}")["tool_input"]["command"].strip().lower()',
  'command = json.loads(input()).get("command") or ""',
  'command = json.load(sys.stdin).get("tool_input").get("cmd")',
  'command = os.environ.get("CLAUDE_TOOL_INPUT", "")',
);
const tests = fc.constantFrom(
  String.raw`any(re.search(p, command, re.I) for p in (r"\brm\s+-[rf]{2}", r"\.env(?!\.example)"))`,
  String.raw`re.match(r"git\s+push\b.*(?<=\s)(-f|--force)", command)`,
  String.raw`re.search(r"(?<!echo\s+)rm", command)`,
  'shlex.split(command)[:2] == ["git", "push"]',
  'command.split()[0] in {"rm", "cat"}',
  'any(Path(word).name.startswith(".env") for word in command.split())',
  'rules.is_risky(command)',
);
const reactions = fc.constantFrom(
  'print(f"refused: {command!r}", file=sys.stderr); sys.exit(2)',
  'print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": command}}))',
  'sys.exit("refused")',
  'raise SystemExit(2)',
  'return 2',
);
const endings = fc.constantFrom(
  'main()',
  'if __name__ == "__main__":\n    sys.exit(main())',
  'try:\n    sys.exit(main())\nexcept Exception:\n    sys.exit(2)',
  'try:\n    main()\nexcept:\n    pass',
);
const launches = fc.constantFrom('python3 hooks/guard.py', 'hooks/guard.py', 'cd hooks && python3 -u -m guard');

const guards = fc
  .tuple(readers, fc.array(fc.tuple(tests, reactions), { minLength: 1, maxLength: 3 }), endings, launches)
  .map(([reader, rules, ending, command]) => {
    const body = [reader, ...rules.map(([test, reaction]) => `if ${test}:\n    ${reaction}`)].join('\n');
    const imports = 'import json, os, re, shlex, sys\nfrom pathlib import Path\nimport rules';
    const files = {
      'hooks/guard.py': `#!/usr/bin/env python3\n${imports}\n\ndef main():\n${body.replace(/^/gm, '    ')}\n\n${ending}\n`,
      'hooks/rules.py':
        'from fnmatch import fnmatch\n\ndef is_risky(command):\n    return fnmatch(command, "*-[rf][rf] *")\n',
    };
    return { command, files };
  });

// A version manager's shim takes many times longer to start than Python itself.
beforeAll(() => {
  const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' });
  vi.stubEnv('PATH', `${dirname(python)}${delimiter}${process.env.PATH}`);
});
afterAll(() => vi.unstubAllEnvs());

it('gives generated guards the exit and the output that python3 gives them', () => {
  const cases = fc.sample(fc.tuple(guards, fc.subarray(COMMANDS, { minLength: 3, maxLength: 3 })), {
    seed: SEED,
    numRuns: GUARDS,
  });
  const results = cases.flatMap(([guard, commands]) => {
    const inputs = commands.map((command) => JSON.stringify(payloadOf('Bash', { command })));
    return compareWithReality(guard, inputs).map((result) => ({ ...result, guard }));
  });
  const decided = results.filter(({ predicted }) => predicted);
  expect(decided.filter(({ real, predicted }) => JSON.stringify(real) !== JSON.stringify(predicted))).toEqual([]);
  expect(decided.length / results.length).toBeGreaterThan(0.95);
  expect(new Set(decided.map(({ real }) => real.status))).toEqual(new Set([0, 1, 2]));
}, 120_000);

const PRELUDE = `import abc, argparse, base64, hashlib, json, logging, os, re, shutil, subprocess, sys, tempfile
import textwrap, time, traceback, typing, uuid, warnings
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from pathlib import Path
from urllib.parse import urlparse
data = json.load(sys.stdin)
command = data["tool_input"]["command"]`;

it.each(MISTAKES.trim().split('\n'))('credits only the cure of %s', (line) => {
  expectOnlyCureBlocks(line, (code) => ({
    command: 'python3 guard.py',
    files: { 'guard.py': `${PRELUDE}\n${code.replaceAll('⏎', '\n')}\nsys.exit(2)\n` },
  }));
});
