//! Finds the commands on a page, and compares what they print with what the page shows.

use super::shell::Shell;

#[derive(Default)]
pub struct Outcome {
    pub commands: usize,
    /// Each begins with its line's number.
    pub faults: Vec<String>,
    /// The page, with the real output wherever it showed another.
    pub refreshed: String,
}

/// Runs the blocks that open with `fence`.
pub fn run(page: &str, fence: &str) -> Outcome {
    let (mut shell, mut outcome) = (Shell::new(), Outcome::default());
    let mut lines = page.lines().zip(1..).peekable();
    let mut block = None;
    while let Some((line, number)) = lines.next() {
        outcome.refreshed += &format!("{line}\n");
        if line.starts_with("```") {
            block = if block.is_none() { Some(line) } else { None };
        } else if let Some((_, file)) = block.and_then(|opening| opening.split_once(" file=")) {
            shell.append(file, &format!("{line}\n"));
        } else if let Some(command) = command_in_table(line).filter(|_| block.is_none()) {
            let (code, printed) = shell.run(command);
            if code != 0 {
                outcome.faults.push(format!("{number}: `{command}` exits with {code}:\n{printed}"));
            }
        } else if block == Some(fence) {
            let command = line.strip_prefix("$ ").expect("a console block begins with a command");
            let mut shown = String::new();
            let is_output = |line: &str| !line.starts_with("$ ") && line != "```";
            while let Some((line, _)) = lines.next_if(|(line, _)| is_output(line)) {
                shown += &format!("{line}\n");
            }
            let (code, printed) = shell.run(command);
            outcome.commands += 1;
            if code != 0 && lines.peek().is_none_or(|(next, _)| *next != "$ echo $?") {
                outcome.faults.push(format!("{number}: `{command}` exits with {code}:\n{printed}"));
            } else if !matches(&without_times(&shown), &without_times(&printed)) {
                let fault = format!("`{command}` prints\n{printed}but the page shows\n{shown}");
                outcome.faults.push(format!("{number}: {fault}"));
                shown = printed.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            }
            outcome.refreshed += &shown;
        }
    }
    outcome
}

fn command_in_table(line: &str) -> Option<&str> {
    let (_, cell) = line.strip_suffix("` |")?.rsplit_once("| `")?;
    (cell.starts_with("lopper ") && !cell.contains('`')).then_some(cell)
}

/// Removes times such as `0.2 ms` and `1.50 s`, and the spaces at the ends of lines.
fn without_times(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines() {
        let mut words = line.trim_end().split(' ').peekable();
        while let Some(word) = words.next() {
            let is_unit = |next: &&str| ["ms", "s"].contains(&next.trim_end_matches([')', '.']));
            let is_number = word.trim_start_matches('(').parse::<f64>().is_ok();
            kept += if is_number && words.next_if(is_unit).is_some() { "TIME" } else { word };
            kept += if words.peek().is_some() { " " } else { "\n" };
        }
    }
    kept
}

/// Whether the texts are the same, where `…` in the first stands for anything.
fn matches(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once('…') else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|end| matches(rest, end))
    })
}

#[test]
fn a_page_that_is_wrong_is_found_out() {
    let faults = |block: &str| run(&format!("```console\n{block}\n```\n"), "```console").faults;
    for right in [
        "$ echo '92 solutions in 0.2 ms.'\n92 solutions in 1.50 s.",
        "$ seq 5\n1\n…\n5",
        "$ (exit 3) | cat\n$ echo $?\n3",
        "$ echo warning >&2\nwarning",
    ] {
        assert_eq!(faults(right), [""; 0], "{right}");
    }
    for wrong in [
        "$ echo '92 solutions in 0.2 ms.'\n93 solutions in 0.2 ms.",
        "$ seq 5\n1\n…\n4",
        "$ seq 2\n1",
        "$ false | cat",
        "$ (exit 3)\n$ echo $?\n1",
        "$ echo warning >&2",
        "$ cd nowhere",
    ] {
        assert_eq!(faults(wrong).len(), 1, "{wrong}");
    }
    assert_eq!(run("| A figure | `lopper tsp missing.csv` |\n", "```console").faults.len(), 1);
}

#[test]
fn refreshing_changes_only_the_output_that_differs() {
    let page = |last| format!("Text.\n```console\n$ seq 3\n1\n…\n$ echo new\n{last}\n```\nMore.\n");
    assert_eq!(run(&page("old"), "```console").refreshed, page("new"));
}
