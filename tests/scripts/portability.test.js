// The shell scripts must run under macOS's Bash 3.2 and BSD utilities, and from a clone made by Git for Windows.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const SCRIPTS = ["x", ".ci/run", ...globSync("scripts/*.sh")];

/** Each construct that fails on macOS: its name, its pattern, and an example. */
const UNPORTABLE = [
  ["brace expansion in an array assignment", /\w=\([^)]*(?<!\$)\{[^}]*,/, "local files=(dist/*.css dist/{a,b}.js)"],
  ["empty array, which set -u rejects", /\w=\(\s*\)/, "flags=()"],
  ["declare option of Bash 4", /\b(declare|local|typeset) +-\w*[Aglnu]/, "declare -A sizes"],
  ["builtin of Bash 4", /\b(mapfile|readarray|coproc|wait +-n)\b/, "mapfile -t lines"],
  ["shell option of Bash 4", /\b(globstar|lastpipe|inherit_errexit)\b/, "shopt -s globstar"],
  ["case or @ transformation", /\$\{\w+(\[.\])?([,^]|@\w)/, "${name,,}"],
  ["negative index or length", /\$\{\w+(\[-\d|:\d*:-\d)/, "${files[-1]}"],
  ["redirection or case terminator of Bash 4", /\|&|&>>|;;?&|\{\w+\}[<>]/, "make |& tee log"],
  ["-v test", /\[ +-v /, "[[ -v name ]]"],
  ["variable of Bash 4", /\b(BASHPID|EPOCHSECONDS|EPOCHREALTIME)\b/, "echo $EPOCHSECONDS"],
  ["sourced process substitution", /(\bsource|\.) +<\(/, "source <(env)"],
  ["GNU-only program", /(^|[\s(|;])(nproc|realpath|timeout|tac|flock|sha\d+sum|md5sum)\s/m, "jobs=$(nproc --all)"],
  ["GNU-only short option", /\b(sed +-\w*[irz]|grep +-\w*P|readlink +-f|stat +-c|date +-d|(cp|mv|ln) +-\w*[Ttu]|xargs +-\w*[rd])/, "sed -i s/a/b/ file"],
  ["GNU-only long option", /\b(cp|mv|rm|ln|mkdir|mktemp|sed|cat|cmp|head|tail) +--\w/, "cp --parents a b"],
];

for (const [name, pattern, example] of UNPORTABLE) {
  test(`no script uses: ${name}`, () => {
    assert.match(example, pattern);
    for (const path of SCRIPTS) {
      const code = readFileSync(path, "utf8").replace(/^\s*#.*/gm, "");
      assert.equal(pattern.exec(code)?.[0], undefined, path);
    }
  });
}

test("./x runs from a clone that Git is configured to check out with CRLF line ends", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "bannerfall-"));
  const [origin, clone] = ["origin", "clone"].map((name) => join(directory.path, name));
  const runGit = (...args) => execFileSync("git", args, { cwd: origin, stdio: "pipe" });
  for (const path of [".gitattributes", ...SCRIPTS]) cpSync(path, join(origin, path));
  runGit("init");
  runGit("add", ".");
  runGit("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false", "commit", "-m", "Test");
  runGit("clone", "--config", "core.autocrlf=true", "--config", "core.eol=crlf", origin, clone);
  for (const path of SCRIPTS) assert.ok(!readFileSync(join(clone, path), "utf8").includes("\r"), path);
  assert.match(execFileSync(join(clone, "x"), ["help"], { encoding: "utf8" }), /\.\/x build/);
});
