//! `lopper bench`: times whole processes, lopper's among them, in turns.

use crate::arguments;
use crate::output::{Exit, Output, note};
use anyhow::{Context, ensure};
use lopper_count::Backend;
use lopper_view::text::grouped;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  lopper bench 16 17 --peer 'mine=./queens {n}'")]
pub struct Arguments {
    /// The sizes of board to time
    #[arg(value_name = "N", required = true, value_parser = arguments::board_size)]
    sizes: Vec<u32>,
    /// A program to compare with, which must print the count. {n} and {threads} are filled in.
    /// No shell is involved
    #[arg(long = "peer", value_name = "NAME=COMMAND", value_parser = Peer::parse)]
    peers: Vec<Peer>,
    /// Threads for lopper, and for {threads}
    #[arg(long, value_name = "T", default_value = "1", value_parser = arguments::threads)]
    threads: usize,
    /// What lopper runs on
    #[arg(long, default_value = "auto", value_parser = arguments::backend(), ignore_case = true)]
    backend: Backend,
    /// Runs of each program on each board. The fastest is kept, as noise only adds time
    #[arg(long, default_value = "3", value_parser = |text: &str| arguments::whole_number(text, 1..=1000))]
    runs: usize,
}

#[derive(Clone)]
struct Peer {
    name: String,
    words: Vec<String>,
}

impl Peer {
    fn parse(text: &str) -> Result<Self, String> {
        let (name, command) = text.split_once('=').ok_or("expected NAME=COMMAND")?;
        let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
        if name.is_empty() || words.is_empty() {
            return Err("expected NAME=COMMAND, with neither empty".into());
        }
        Ok(Self { name: name.into(), words })
    }

    fn command(&self, n: u32, threads: usize) -> Command {
        let fill = |word: &String| {
            word.replace("{n}", &n.to_string()).replace("{threads}", &threads.to_string())
        };
        let mut command = Command::new(fill(&self.words[0]));
        command.args(self.words[1..].iter().map(fill));
        command
    }
}

/// The results for one size of board.
struct Row {
    n: u32,
    count: String,
    backend: String,
    seconds: f64,
    peers: Vec<PeerResult>,
}

#[derive(Clone)]
struct PeerResult {
    seconds: f64,
    agrees: bool,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let rows = arguments.sizes.iter().map(|&n| measure(arguments, n));
    let rows = rows.collect::<anyhow::Result<Vec<Row>>>()?;
    if output.json {
        writeln!(output, "{}", to_json(arguments, &rows))?;
    } else {
        print_table(arguments, &rows, output)?;
    }
    let agree = (0..arguments.peers.len()).all(|peer| mean_ratio(&rows, peer).is_some());
    Ok(if agree { Exit::Answered } else { Exit::No })
}

fn measure(arguments: &Arguments, n: u32) -> anyhow::Result<Row> {
    let peers = vec![PeerResult { seconds: f64::INFINITY, agrees: true }; arguments.peers.len()];
    let mut row =
        Row { n, count: String::new(), backend: String::new(), seconds: f64::INFINITY, peers };
    for _ in 0..arguments.runs {
        let mut lopper = Command::new(std::env::current_exe()?);
        lopper.args(["count", &n.to_string(), "--json", "--backend", arguments.backend.name()]);
        lopper.args(["--threads", &arguments.threads.to_string()]);
        let (seconds, printed) = timed("lopper", n, lopper)?;
        let report: Value = serde_json::from_str(&printed)?;
        let text = |key| report[key].as_str().map(String::from).context("lopper gave no count");
        (row.count, row.backend) = (text("count")?, text("backend")?);
        row.seconds = row.seconds.min(seconds);
        for (peer, result) in arguments.peers.iter().zip(&mut row.peers) {
            let (seconds, printed) = timed(&peer.name, n, peer.command(n, arguments.threads))?;
            result.seconds = result.seconds.min(seconds);
            if !mentions(&printed, &row.count) && std::mem::take(&mut result.agrees) {
                let (name, count) = (&peer.name, &row.count);
                note(format_args!("{name} did not print {count} for N = {n}, but:\n{printed}"));
            }
        }
    }
    Ok(row)
}

/// Runs a program to its end, and returns its seconds and what it printed.
fn timed(name: &str, n: u32, mut command: Command) -> anyhow::Result<(f64, String)> {
    let began = Instant::now();
    let ended = command.stdin(Stdio::null()).output();
    let seconds = began.elapsed().as_secs_f64();
    let ended =
        ended.with_context(|| format!("could not run {name} ({:?})", command.get_program()))?;
    let complaint = String::from_utf8_lossy(&ended.stderr);
    ensure!(
        ended.status.success(),
        "{name} failed on N = {n} ({}) {}",
        ended.status,
        complaint.trim()
    );
    note(format_args!("N = {n}: {name} took {seconds:.3} s"));
    Ok((seconds, String::from_utf8_lossy(&ended.stdout).into()))
}

/// Whether the text has this whole number, with or without its digits grouped.
fn mentions(text: &str, number: &str) -> bool {
    let digit = |character: char| character.is_ascii_digit();
    let stands_alone = |written: &str| {
        text.match_indices(written).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + written.len()..]);
            !before.strip_suffix('.').unwrap_or(before).ends_with(digit)
                && !after.strip_prefix('.').unwrap_or(after).starts_with(digit)
        })
    };
    ["", ",", "'", "_", " "].iter().any(|mark| stands_alone(&grouped(number).replace(',', mark)))
}

/// The geometric mean of a peer's time over lopper's. A peer with a wrong count has none.
fn mean_ratio(rows: &[Row], peer: usize) -> Option<f64> {
    let logarithm = |row: &Row| ratio(row, peer).map(f64::ln);
    Some((rows.iter().map(logarithm).sum::<Option<f64>>()? / rows.len() as f64).exp())
}

fn ratio(row: &Row, peer: usize) -> Option<f64> {
    row.peers[peer].agrees.then(|| row.peers[peer].seconds / row.seconds)
}

fn to_json(arguments: &Arguments, rows: &[Row]) -> Value {
    let peer = |(index, peer): (usize, &Peer)| {
        let board = |row: &Row| {
            let PeerResult { seconds, agrees } = row.peers[index];
            json!({ "n": row.n, "seconds": seconds, "agrees": agrees, "ratio": ratio(row, index) })
        };
        let boards: Vec<Value> = rows.iter().map(board).collect();
        json!({ "name": peer.name, "ratio": mean_ratio(rows, index), "boards": boards })
    };
    let board = |row: &Row| json!({ "n": row.n, "count": row.count, "backend": row.backend, "seconds": row.seconds });
    json!({
        "threads": arguments.threads,
        "runs": arguments.runs,
        "boards": rows.iter().map(board).collect::<Vec<_>>(),
        "peers": arguments.peers.iter().enumerate().map(peer).collect::<Vec<_>>(),
    })
}

fn print_table(arguments: &Arguments, rows: &[Row], output: &mut Output) -> io::Result<()> {
    let times =
        |ratio: Option<f64>| ratio.map_or("wrong count".into(), |ratio| format!("{ratio:.2}×"));
    let names = arguments.peers.iter().map(|peer| peer.name.chars().count());
    let width = names.fold("lopper portable".len(), usize::max);
    writeln!(output, " N  {:width$}     seconds  time / lopper's", "program")?;
    for row in rows {
        let (n, lopper) = (row.n, format!("lopper {}", row.backend));
        writeln!(output, "{n:2}  {lopper:width$}  {:10.3}", row.seconds)?;
        for (index, (peer, result)) in arguments.peers.iter().zip(&row.peers).enumerate() {
            let ratio = times(ratio(row, index));
            writeln!(output, "{n:2}  {:width$}  {:10.3}  {ratio:>15}", peer.name, result.seconds)?;
        }
    }
    for (index, peer) in arguments.peers.iter().enumerate().filter(|_| rows.len() > 1) {
        writeln!(output, "Geometric mean for {}: {}", peer.name, times(mean_ratio(rows, index)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::mentions;

    #[test]
    fn a_count_is_found_however_it_is_written() {
        for text in ["14200", "Result: 14200.\n", "n=12,14200,0.1", "Q(12) = 14,200", "14 200"] {
            assert!(mentions(text, "14200"), "{text}");
        }
        for text in ["", "142000", "114200", "took 0.14200 s", "14200.5", "14201"] {
            assert!(!mentions(text, "14200"), "{text}");
        }
    }
}
