import { describe, expect, test } from 'vitest';
import { certainExit, compareWithReality, evaluateScript, type Guard, payloadOf } from '../../testing/guards';
import { expectOnlyCureBlocks } from '../../testing/mistakes';

const FILES = { 'lib.sh': 'ok() { :; }\n', 'open.sh': 'if true; then\n' };
const PAYLOAD = JSON.stringify(payloadOf('Bash', { command: 'ls' }));

/** One case a line, with `⏎` for a line break and `§` for `$`, which a template would read. */
function cases(text: TemplateStringsArray): string[] {
  return String.raw(text).trim().replaceAll('§', '$').split('\n');
}

function guard(shell: string, code: string): Guard {
  return { command: `${shell} guard.sh`, files: { ...FILES, 'guard.sh': `${code.replaceAll('⏎', '\n')}\n` } };
}

test.each(cases`
trap 'echo "‹$tmp¦›"' EXIT
trap : ‹EXITT¦EXIT›
trap 'exit 0' TERM; kill ‹¦-0 ›$$ || :
‹UID¦uid›=5
f() { local ‹PPID¦pid›=1; }; f
‹readonly ¦›A=1; A=2
‹BASH_COMMAND¦c›=zap; [[ $‹BASH_COMMAND¦c› == zap ]]
declare -A seen‹¦=()›; echo §{#seen[@]}
f() { local -a hits‹¦=()›; if (( §{#hits[@]} )); then :; fi; }; f
declare -A m=(); k=‹¦a›; [[ §{m[$k]:-} ]] || :
declare -A m=(); k=‹¦a›; m[$k]=1
l=(‹¦a›); last=§{l[-1]:-}
l=(a); declare -‹A¦a› l
x=a; echo §{x:‹¦-›}
x=a; echo §{‹ x; ¦x›}
x=a; echo §{x‹.y¦›}
read -r ‹a-b¦ab› <<< x
read -‹A¦a› l <<< x || exit 0
mkdir 'a b'; d='a b'; cd ‹$d¦"$d"›
exec 3>&1 ‹3>&-¦›; echo a >&3
f() { :; }; export -f ‹g¦f›
hash cat ‹nosuch-program¦grep›
‹builtin¦command› grep a <<< a
echo "‹$!¦›"
. ./‹open¦lib›.sh || exit 0
eval 'if true; then :‹¦; fi›' || exit 0
set +e⏎[[ a =~ ‹[;&]¦[\;\&]› ]]
set +e⏎[[ a ==‹¦ \›⏎ a ]]
set +e⏎[[ a =~ ‹#¦^#›|a ]]
set +e⏎[[ ‹a¦-n a›⏎ && a ]]
x=abc; (( §{#x} ‹-gt¦>› 2 )) || exit 0
IFS=,; ‹unset IFS¦IFS=›; old=$IFS
split() { local n=0; ((‹n++¦++n›)); echo a; }; f() { while read -r l; do return 0; done < <(split); return 1; }; f || exit 0
shopt -s inherit_errexit; p() { ‹false¦:›; echo a; }; f() { for x in $(p); do return 0; done; return 1; }; f || exit 0
‹¦touch log; ›chmod 600 log
chmod +x ‹§{SCRIPT:-}¦lib.sh›
mkdir -p "§{LOGS:-‹¦logs›}"
mkdir -p §{LOGS:-‹¦logs›}
mkdir -p ‹lib.sh¦lib›/logs
touch "§{LOG:-‹¦log›}"
cp lib.sh "§{COPY:-‹¦copy›}"
rm ‹¦-f ›§{STALE:-} "§{LOCK:-}"
‹¦mkdir state; ›t=$(mktemp state/XXXXXX)
‹¦mkdir state; ›t=$(mktemp -d -p state)
sleep "§{PAUSE:-‹¦0›}"
timeout "§{LIMIT:-‹¦5s›}" true
since=$(date -d ‹null¦'1 hour ago'› +%s)
day=$(date ‹¦+›%F)
at=$(date ‹+%F %T¦'+%F %T'›)
log=.//$(date -Iseconds).log; ‹¦touch "$log"; ›chmod 600 "$log"
mkdir -‹P¦p› logs
cp ‹-X¦-p› lib.sh copy
at=$(date --rfc-3339 seconds ‹-d¦›)
mkdir hooks; ‹¦mkdir logs; ›echo a >> "hooks/../logs/$(date +%F).log"
c=$(jq ‹r¦-r› .tool_name)
c=$(sed ‹E¦-E› s/a/b/)
‹exit 0¦:›⏎fi
‹exit 0¦:› # done⏎⏎}
cat <<EOF⏎a⏎EOF⏎‹exit 0¦:›⏎done
set +e⏎‹false¦:›⏎echo "a
n=$(grep -c b <<< a || ‹echo 0¦:›); [[ $n -eq 0 ]] || exit 0
`)('under `set -euo pipefail`, only the cure blocks: %s', (line) => {
  expectOnlyCureBlocks(line, (code) => guard('bash', `set -euo pipefail⏎${code}⏎exit 2`));
});

test.each(cases`
f() { local -r x=1; g; }; g() { local -r x=2; echo $x; }; f; readonly y=1; h() { local y=2; }; h; echo $?
f() { local -a a=(p q) n=§{#a[@]}; echo $n; }; f; l=(a b); read l <<< z; echo §{l[@]}
declare -l x=AB; declare -u y; y=ab; x+=C; declare -i n=1; declare n+=2; echo $x $y $n
set -u; declare -A m=(); k='a b'; ((m[$k]++)); ((m["$k"] += 2)); l=(1); ((l[0] |= 4)); echo §{m[$k]} $l $((m[z]))
n=$'0\n0'; [[ $n -gt 0 ]]; echo $?; [[ ! $n -eq 0 ]]; echo $?; (($n == 0)); echo $?; n=08; ((n > 1)); echo $?
while IFS= read -r -n1 c; do printf '<%s>' "$c"; done <<< $'a b\nc'; read -rn 9 a < /dev/null; echo $?
shopt -s lastpipe; echo a | read x; echo $x; false | true; echo §{PIPESTATUS[@]}; echo a | while read l; do exit 3; done
shopt -s nocasematch globstar; x=Zap; echo §{x//z/c}; shopt -q nocasematch; echo $?; set -e; [[ -o errexit ]]
[ \( a = b -o x \) -a ! -z x ]; echo $?; x=-o; [ -n "$x" -a "$x" != y ]; echo $?; [ ! = a -o b = b ]; echo $?
! false; echo §{PIPESTATUS[0]}; echo a >& /dev/null; command -p echo b; source /dev/null; exec; exit +3
shopt -s extglob⏎f() { case a in @(a|b)) echo y;; esac; }; f
`)('agrees with bash on %s', (code) => {
  const [result] = compareWithReality(guard('bash', code), [PAYLOAD]);
  expect(result?.predicted).toEqual(result?.real);
});

describe('a syntax error', () => {
  test.each(cases`
main() { shopt -s extglob; case a in @(a|b)) :;; esac; }
case a in a) :⏎b) :;; esac
true⏎&& echo a
re=^git.*(push|pull)
echo blocked (force)
f() {⏎}
fi
exit 0 \⏎)
exit 0 &&⏎fi
if true; then exit(0); fi
`)('ends the script with 2, and is reported: %s', (code) => {
    const script = guard('bash', `echo before⏎:⏎${code}⏎echo after`);
    const [result] = compareWithReality(script, [PAYLOAD]);
    expect(result).toMatchObject({ real: { status: 2 }, predicted: result?.real });
    expect(evaluateScript(script.files?.['guard.sh'] ?? '').faults).toMatchObject([{ code: 'hook-syntax-error' }]);
  });

  test('in `[[ ]]` is reported, but its status is left open', () => {
    const evaluation = evaluateScript('true\nif [[ $c == *rm -rf* ]]; then exit 2; fi');
    expect(evaluation.faults).toMatchObject([{ code: 'hook-syntax-error', line: 2 }]);
    expect(certainExit(evaluation)).toBeUndefined();
  });
});

test.each(cases`
if false; then l=(a b); fi
f() { cat <<< a; }
deny-call() { :; }
case a in a) :;& b) :;; esac
f() { local -r x=1; }; f
printf -v x a || exit
local x=1
shift
. lib.sh
: > absent/log
set -e; f() { false; echo a; }; x=$(f) || exit 0
`)('claims no result under `sh` for %s, which dash does not get past', (code) => {
  const [result] = compareWithReality(guard('dash', `${code}⏎echo end`), [PAYLOAD]);
  expect(result?.real.stdout).toBe('');
  expect(result?.predicted).toBeUndefined();
});
