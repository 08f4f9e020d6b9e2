//! `lopper queens --any`.

use super::printer::Printer;
use super::{Flags, Pictures, conclude, one};
use crate::output::{Exit, Output, note, stats_json, time};
use crate::problem::Problem;
use crate::progress::Meter;
use crate::{files, interrupt};
use anyhow::ensure;
use lopper::{Order, Progress, Stop};
use lopper_problems::{Heuristics, Instance, Request, Want, queens};
use lopper_view::text::{counted, grouped};
use std::cell::RefCell;
use std::io::{self, Write};
use std::time::Instant;

/// Up to this size an empty board goes through the engine, which draws it, and can prove that it has
/// no solution.
const SEARCHED: usize = 100;

/// Ends the JSON of a solution that there was no time to print.
const CUT: &str = "]],\"status\":\"stopped\",\"cut\":true}\n";

pub fn run(problem: &Problem<Flags>, seed: u64, output: &mut Output) -> anyhow::Result<Exit> {
    let Problem::Queens { n, board, flags, .. } = problem else {
        unreachable!("only queens has --any")
    };
    ensure!(
        flags.want() == Want::First && flags.takes_the_quickest(),
        "--any finds one solution by a local search, so it takes no --all, --count, --unique, \
         --no-prune, or choice of model or heuristics"
    );
    let Some(n) = n.filter(|&n| n > SEARCHED && board.is_none()) else {
        let given = problem.load_with(|input| input)?;
        given.tell(output)?;
        let Instance::Queens(puzzle) = given.instance else { unreachable!("it is queens") };
        return one(
            || {
                Ok(queens::completion(puzzle, Heuristics::ALL, seed, &|| {
                    interrupt::reason().is_some()
                }))
            },
            flags,
            &Pictures,
            output,
        );
    };

    let request = flags.request()?;
    check(n, &request, flags)?;
    let (began, meter) = (Instant::now(), RefCell::new(Meter::default()));
    let watch = |progress: Progress| {
        meter.borrow_mut().show_tries(progress.stats.tried, began.elapsed());
        interrupt::flow()
    };
    let (summary, columns) = queens::any(n, seed, &Request { watch: Some(&watch), ..request })?;
    drop(meter);
    let Some(columns) = columns else {
        let json = output.json;
        Printer::new(&mut *output, json, Want::First).close(&summary)?;
        conclude(&summary, Want::First, 0, began, output)?;
        return Ok(Exit::Stopped);
    };

    let painted =
        flags.write(|extension| files::encode(extension, queens::Puzzle::file(&columns)?));
    if let Some((stop, rows)) = print(&columns, output)? {
        let (rows, all) = (grouped(rows), counted(n, "row"));
        let sentence =
            format!("Stopped by {stop}: it is solved, but only {rows} of {all} are printed.");
        write!(
            output,
            "{}",
            if output.json { CUT.into() } else { format!(", …\n\n{sentence}\n") }
        )?;
        return Ok(Exit::Stopped);
    } else if output.json {
        let stats = stats_json(summary.stats);
        writeln!(output, r#"]],"status":"solved","count":"1","stats":{stats}}}"#)?;
    } else {
        let (queens, time) = (counted(n, "queen"), time(began.elapsed()));
        writeln!(output, "]\n\nSolved ({queens} placed and verified in {time}).")?;
    }
    painted.map(|()| Exit::Answered)
}

/// Refuses what a local search cannot do, before it begins.
fn check(n: usize, request: &Request, flags: &Flags) -> anyhow::Result<()> {
    files::refuse_unused_encoding()?;
    ensure!(
        request.order == Order::DepthFirst && !request.memoize,
        "past {SEARCHED} rows --any is a local search, which has no tree for --order or --memoize"
    );
    if request.threads > 1 {
        note("warning: --threads has no effect, as the local search of --any uses one");
    }
    if let Some(path) = flags.output.first() {
        let has_a_board = queens::Puzzle::empty(n).is_ok();
        ensure!(has_a_board, "cannot write {}: it is too large to draw", path.display());
    }
    flags.check_outputs(&[])
}

/// Writes the list but for its end. The largest take seconds, so it can be stopped after some rows.
fn print(columns: &[u32], output: &mut Output) -> io::Result<Option<(Stop, usize)>> {
    const AT_ONCE: usize = 1 << 16;
    let (opening, comma) = if output.json { (r#"{"solutions":[["#, ",") } else { ("[", ", ") };
    let (mut digits, mut text) = (itoa::Buffer::new(), String::new());
    for (chunk, first) in columns.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
        if let Some(stop) = interrupt::reason().filter(|_| first > 0) {
            return Ok(Some((stop, first)));
        } else if output.is_closed() {
            break;
        }
        text.clear();
        for (&column, row) in chunk.iter().zip(first..) {
            text.extend([if row > 0 { comma } else { opening }, digits.format(column + 1)]);
        }
        output.write_all(text.as_bytes())?;
        output.boundary(CUT);
    }
    Ok(None)
}
