//! `lopper bench`: times whole processes, lopper's among them, in turns.

use crate::output::{Exit, Output, note};
use crate::{arguments, files, interrupt};
use anyhow::{Context, ensure};
use lopper_count::Backend;
use lopper_model::text::grouped;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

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
    /// Stop after this long, with exit code 3 and the times so far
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
    files::refuse_unused_encoding()?;
    // A program that is being timed must be ended before this one is.
    let hold = interrupt::hold();
    let rows = arguments.sizes.iter().map_while(|&n| measure(arguments, n).transpose());
    let rows = rows.collect::<anyhow::Result<Vec<Row>>>()?;
    drop(hold);
    let stop = interrupt::reason().filter(|_| rows.len() < arguments.sizes.len());
    if output.json {
        output.add("status", if stop.is_some() { "stopped" } else { "solved" });
        writeln!(output, "{}", to_json(arguments, &rows))?;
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

/// `None` if it was stopped.
fn measure(arguments: &Arguments, n: u32) -> anyhow::Result<Option<Row>> {
    let peers = vec![PeerResult { seconds: f64::INFINITY, agrees: true }; arguments.peers.len()];
    let mut row =
        Row { n, count: String::new(), backend: String::new(), seconds: f64::INFINITY, peers };
    for _ in 0..arguments.runs {
        let mut lopper = Command::new(std::env::current_exe()?);
        lopper.args(["count", &n.to_string(), "--json", "--backend", arguments.backend.name()]);
        lopper.args(["--threads", &arguments.threads.to_string()]);
        let Some((seconds, printed)) = timed("lopper", n, lopper)? else { return Ok(None) };
        let report: Value = serde_json::from_str(&printed)?;
        let text = |key| report[key].as_str().map(String::from).context("lopper gave no count");
        (row.count, row.backend) = (text("count")?, text("backend")?);
        row.seconds = row.seconds.min(seconds);
        for (peer, result) in arguments.peers.iter().zip(&mut row.peers) {
            let ran = timed(&peer.name, n, peer.command(n, arguments.threads))?;
            let Some((seconds, printed)) = ran else { return Ok(None) };
            result.seconds = result.seconds.min(seconds);
            if !mentions(&printed, &row.count) && std::mem::take(&mut result.agrees) {
                let (name, count) = (&peer.name, &row.count);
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

/// Kills the program if this command is stopped. Looks are a thousandth of its time apart, or a
/// tenth of a millisecond, so they add no more than that to it.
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
