//! `lopper bench`: times whole processes, lopper's among them, in turns.

use crate::output::{Exit, Output, note};
use crate::{arguments, files, interrupt};
use anyhow::{Context, ensure};
use lopper_count::Backend;
use lopper_model::text::grouped;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const INTRODUCTION: &str = "\
This runs lopper count and each other program in turns, as whole processes. It prints their times, and \
each program's ratio to lopper's time. A program that prints a different count gets no ratio, and the \
exit code is then 1.

Example:
  lopper bench 16 17 --peer 'mine=./queens {N}'";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The sizes of board to time
    #[arg(value_name = "N", required = true, value_parser = arguments::board_size)]
    sizes: Vec<u32>,
    /// Compare with this program, which must print the count and exit with 0. In COMMAND, {N} stands
    /// for the board's size and {threads} for --threads. No shell is involved. May be repeated
    #[arg(long = "peer", value_name = "NAME=COMMAND", value_parser = Peer::parse)]
    peers: Vec<Peer>,
    /// Give lopper this many threads, and fill it in for {threads}
    #[arg(long, value_name = "T", default_value = "1", value_parser = arguments::threads)]
    threads: usize,
    /// Choose the hardware that lopper counts on, as in lopper count
    #[arg(long, default_value = "auto", value_parser = arguments::backend(), ignore_case = true)]
    backend: Backend,
    /// Run each program this many times on each board. The fastest time is kept, since noise only
    /// adds time
    #[arg(long, default_value = "3", value_parser = |text: &str| arguments::whole_number(text, 1..=1000))]
    runs: usize,
    /// Stop after this long, print the times so far, and exit with 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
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
        let (n, threads) = (n.to_string(), threads.to_string());
        // The help shows `{N}`, because clap prints `{n}` as a line break.
        let fill = |word: &String| {
            word.replace("{N}", &n).replace("{n}", &n).replace("{threads}", &threads)
        };
        let mut command = Command::new(fill(&self.words[0]));
        command.args(self.words[1..].iter().map(fill));
        command
    }
}

/// The results for one size of board.
#[derive(Serialize)]
struct Row {
    n: u32,
    #[serde(flatten)]
    counted: Counted,
    seconds: f64,
    #[serde(skip)]
    peers: Vec<PeerResult>,
}

/// The keys that are read from the JSON of `lopper count`.
#[derive(Default, Deserialize, Serialize)]
struct Counted {
    count: String,
    backend: String,
}

#[derive(Clone)]
struct PeerResult {
    seconds: f64,
    agrees: bool,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    files::refuse_unused_encoding()?;
    // A program that is being timed must be ended before this one is.
    let hold = interrupt::hold();
    let rows = arguments.sizes.iter().map_while(|&n| measure(arguments, n).transpose());
    let rows = rows.collect::<anyhow::Result<Vec<Row>>>()?;
    drop(hold);
    let stop = interrupt::reason().filter(|_| rows.len() < arguments.sizes.len());
    if output.json {
        let status = if stop.is_some() { "stopped" } else { "solved" };
        output.print_json(&to_json(arguments, &rows, status));
    } else {
        print_table(arguments, &rows, output)?;
        if let Some(stop) = stop {
            writeln!(output, "Stopped by {stop}, at N = {}.", arguments.sizes[rows.len()])?;
        }
    }
    Ok(match rows.iter().flat_map(|row| &row.peers).all(|peer| peer.agrees) {
        false => Exit::No,
        true => stop.map_or(Exit::Answered, |_| Exit::Stopped),
    })
}

/// Times every program on one board. Returns `None` if it was stopped.
fn measure(arguments: &Arguments, n: u32) -> anyhow::Result<Option<Row>> {
    let peers = vec![PeerResult { seconds: f64::INFINITY, agrees: true }; arguments.peers.len()];
    let mut row = Row { n, counted: Counted::default(), seconds: f64::INFINITY, peers };
    for _ in 0..arguments.runs {
        let mut lopper = Command::new(crate::invocation::program()?);
        lopper.args(["count", &n.to_string(), "--json", "--backend", arguments.backend.name()]);
        lopper.args(["--threads", &arguments.threads.to_string()]);
        let Some((seconds, printed)) = timed("lopper", n, lopper)? else { return Ok(None) };
        row.counted = serde_json::from_str(&printed).context("lopper gave no count")?;
        row.seconds = row.seconds.min(seconds);
        for (peer, result) in arguments.peers.iter().zip(&mut row.peers) {
            let ran = timed(&peer.name, n, peer.command(n, arguments.threads))?;
            let Some((seconds, printed)) = ran else { return Ok(None) };
            result.seconds = result.seconds.min(seconds);
            if !mentions(&printed, &row.counted.count) && std::mem::take(&mut result.agrees) {
                let (name, count) = (&peer.name, &row.counted.count);
                note(format_args!("{name} did not print {count} for N = {n}, but:\n{printed}"));
            }
        }
    }
    Ok(Some(row))
}

/// Runs a program to its end, and returns its seconds and what it printed. `None` if it was stopped.
fn timed(name: &str, n: u32, mut command: Command) -> anyhow::Result<Option<(f64, String)>> {
    let scratch = || tempfile::tempfile().context("cannot make a temporary file");
    let (printed, complaint) = (scratch()?, scratch()?);
    command.stdin(Stdio::null()).stdout(printed.try_clone()?).stderr(complaint.try_clone()?);
    let (began, started) = (Instant::now(), command.spawn());
    let child =
        started.with_context(|| format!("could not run {name} ({:?})", command.get_program()))?;
    let (status, seconds) = (wait(child, began)?, began.elapsed().as_secs_f64());
    // Ctrl-C reaches the program too, and may end it first.
    if !status.success() && interrupt::reason().is_some() {
        return Ok(None);
    }
    ensure!(status.success(), "{name} failed on N = {n} ({status}) {}", text_of(complaint)?.trim());
    note(format_args!("N = {n}: {name} took {seconds:.3} s"));
    Ok(Some((seconds, text_of(printed)?)))
}

/// Waits for the program, and kills it if this command is stopped. The pause between polls is a
/// thousandth of the time so far, and at least 0.1 ms, so polling adds little to the measured time.
fn wait(mut child: Child, began: Instant) -> io::Result<ExitStatus> {
    while child.try_wait()?.is_none() {
        if interrupt::reason().is_some() {
            child.kill()?;
            break;
        }
        let pause = began.elapsed() / 1000;
        std::thread::sleep(pause.clamp(Duration::from_micros(100), Duration::from_millis(20)));
    }
    child.wait()
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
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

#[derive(Serialize)]
struct Json<'a> {
    threads: usize,
    runs: usize,
    boards: &'a [Row],
    peers: Vec<PeerJson<'a>>,
    status: &'static str,
}

#[derive(Serialize)]
struct PeerJson<'a> {
    name: &'a str,
    ratio: Option<f64>,
    boards: Vec<PeerBoardJson>,
}

#[derive(Serialize)]
struct PeerBoardJson {
    n: u32,
    seconds: f64,
    agrees: bool,
    ratio: Option<f64>,
}

fn to_json<'a>(arguments: &'a Arguments, rows: &'a [Row], status: &'static str) -> Json<'a> {
    let peer = |(index, peer): (usize, &'a Peer)| {
        let board = |row: &Row| {
            let PeerResult { seconds, agrees } = row.peers[index];
            PeerBoardJson { n: row.n, seconds, agrees, ratio: ratio(row, index) }
        };
        let boards = rows.iter().map(board).collect();
        PeerJson { name: &peer.name, ratio: mean_ratio(rows, index), boards }
    };
    let peers = arguments.peers.iter().enumerate().map(peer).collect();
    Json { threads: arguments.threads, runs: arguments.runs, boards: rows, peers, status }
}

fn print_table(arguments: &Arguments, rows: &[Row], output: &mut Output) -> io::Result<()> {
    let times =
        |ratio: Option<f64>| ratio.map_or("wrong count".into(), |ratio| format!("{ratio:.2}×"));
    let names = arguments.peers.iter().map(|peer| peer.name.chars().count());
    let width = names.fold("lopper portable".len(), usize::max);
    writeln!(output, " N  {:width$}     seconds  time / lopper's", "program")?;
    for row in rows {
        let (n, lopper) = (row.n, format!("lopper {}", row.counted.backend));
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
