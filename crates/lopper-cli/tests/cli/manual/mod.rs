//! Runs the commands that the manual shows, and follows its links.
//!
//! Each page runs from top to bottom in its own copy of `samples/`:
//!
//! - In a `console` block, a line that begins with `$ ` goes to Bash. The lines after it are what it
//!   prints, on standard output and standard error together. Times are not compared, and `…` stands
//!   for any text.
//! - A command must exit with 0, unless the next command is `echo $?`, which shows its exit code.
//! - A `console ffmpeg` block needs that program, so it runs only with `--ignored`.
//! - A block that is marked `file=PATH` is added to the end of that file.
//! - A `lopper` command that fills the last cell of a table's row must exit with 0.
//!
//! `REFRESH_MANUAL=1 cargo test --test cli manual` writes changed output into the pages.
//! The trycmd crate does a similar job, but it has no shell, and the manual needs pipes.

mod links;
mod shell;
mod transcript;

use shell::repository;
use std::fs;
use std::path::{Path, PathBuf};

/// The commands of these pages need a GPU, a cluster or hours.
const NOT_RUN: [&str; 2] = ["gpu.md", "speed.md"];

/// This page compiles a crate, so it has a test of its own.
const RUST_TUTORIAL: &str = "docs/tutorials/rust.md";

fn pages() -> Vec<PathBuf> {
    let files = |folder| fs::read_dir(repository().join(folder)).unwrap();
    let paths = ["", "docs", "docs/tutorials"].into_iter().flat_map(files);
    let paths = paths.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

fn quick_pages() -> impl Iterator<Item = PathBuf> {
    let is_slow = |page: &Path| NOT_RUN.iter().any(|name| page.ends_with(name));
    pages().into_iter().filter(move |page| !is_slow(page) && !page.ends_with(RUST_TUTORIAL))
}

/// Runs the blocks that open with `fence`.
fn assert_output_as_shown(pages: impl IntoIterator<Item = PathBuf>, fence: &str) {
    let refreshes = std::env::var_os("REFRESH_MANUAL").is_some();
    let (mut commands, mut faults) = (0, String::new());
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let mut outcome = transcript::run(&text, fence);
        if refreshes && outcome.refreshed != text {
            fs::write(&page, &outcome.refreshed).unwrap();
            outcome = transcript::run(&outcome.refreshed, fence);
        }
        commands += outcome.commands;
        for fault in outcome.faults {
            faults += &format!("\n{}:{fault}", page.display());
        }
    }
    assert!(commands > 0, "no command was found");
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn commands_print_what_the_pages_show() {
    assert_output_as_shown(quick_pages(), "```console");
}

#[test]
fn the_rust_tutorial_builds_and_runs() {
    assert_output_as_shown([repository().join(RUST_TUTORIAL)], "```console");
}

#[test]
#[ignore = "needs ffmpeg"]
fn videos_are_made_as_the_pages_show() {
    assert_output_as_shown(quick_pages(), "```console ffmpeg");
}
