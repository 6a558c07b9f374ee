// The core as somebody else's dependency, in a project outside the checkout that runs the example in its README.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
const CARGO_HOME = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
const outside = mkdtempSync(join(tmpdir(), "bannerfall-"));
after(() => rmSync(outside, { recursive: true }));

const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });

/** Runs the example in a new project, with the core from `source`. It shares our target folder, to save a build. */
function expectTheExampleToRun(name, source) {
  const project = join(outside, name);
  mkdirSync(join(project, "src"), { recursive: true });
  const manifest = `[package]\nname = "${name}"\nedition = "2024"\n[dependencies]\nbannerfall-core = { ${source} }\n`;
  writeFileSync(join(project, "Cargo.toml"), `${manifest}[profile.dev]\ndebug = 0\n`);
  writeFileSync(join(project, "src/main.rs"), readFileSync(join(ROOT, "core/README.md"), "utf8").match(/```rust\n(.*?)```/s)[1]);
  cpSync(join(ROOT, "Cargo.lock"), join(project, "Cargo.lock"));
  const printed = run(project, "cargo", "run", "--quiet", "--target-dir", TARGET);
  assert.match(printed, /^The attackers win 50% of the time\.\nVictory for .*\n#B\w+\n$/);
}

test("the core is a dependency from `cargo package`, which holds only what it needs", () => {
  run(ROOT, "cargo", "package", "--package=bannerfall-core", "--locked", "--allow-dirty", "--no-verify", "--target-dir", outside);
  const packed = readdirSync(join(outside, "package")).find((file) => file.endsWith(".crate"));
  run(outside, "tar", "xzf", join("package", packed));
  const crate = join(outside, packed.replace(/\.crate$/, ""));
  const held = readdirSync(crate).filter((file) => !/^(Cargo\.|\.cargo)/.test(file));
  assert.deepEqual(held.sort(), ["LICENSE-APACHE", "LICENSE-MIT", "README.md", "examples", "src"]);
  assert.match(readFileSync(join(crate, "LICENSE-MIT"), "utf8"), /Permission is hereby granted/);
  expectTheExampleToRun("from-package", `path = ${JSON.stringify(crate)}`);
});

test("the core is a dependency from a git URL", (t) => {
  // Cargo keeps its own copies of the repository, which will never be wanted again.
  t.after(() => {
    for (const kept of ["db", "checkouts"].map((folder) => join(CARGO_HOME, "git", folder)).filter(existsSync)) {
      const ours = readdirSync(kept).filter((name) => name.startsWith(`${basename(outside)}-`));
      for (const name of ours) rmSync(join(kept, name), { recursive: true });
    }
  });
  // A repository of the files as they are now, committed or not.
  const repository = join(outside, basename(outside));
  const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository, file), { verbatimSymlinks: true });
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
  for (const words of [["init"], ["add", "."], [...author, "commit", "--message=As it stands"]]) run(repository, "git", ...words);
  expectTheExampleToRun("from-git", `git = "${pathToFileURL(repository)}"`);
});
