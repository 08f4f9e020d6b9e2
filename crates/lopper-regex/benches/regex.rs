//! The matcher beside regex-automata's bounded backtracker: ten everyday patterns, with their
//! groups, on each of a megabyte of lines.

use fastrand::Rng;
use lopper_model::{Request, Solver, Want};
use lopper_regex::{Dialect, Mode, Regex};
use regex_automata::nfa::thompson::backtrack::BoundedBacktracker;
use std::ops::ControlFlow;
use std::time::Instant;

const ROUNDS: usize = 7;

const PATTERNS: [(&str, &str); 10] = [
    ("date", r"(\d{4})-(\d{2})-(\d{2})"),
    ("e-mail", r"[\w.+-]+@[\w-]+\.[\w.-]+"),
    ("IP address", r"\b(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)\b"),
    ("street", r"\d+ [A-Z][a-z]+ (?:Street|Road|Avenue)"),
    ("log line", r#"^(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) (\S+)[^"]*" (\d{3}) (\d+)"#),
    ("URL", r"https?://([^/\s]+)(/\S*)?"),
    ("telephone", r"\(?\d{3}\)?[-. ]\d{3}[-. ]\d{4}"),
    ("keywords", r"(?i)\b(error|warning|fatal)\b"),
    ("quotation", r#""(.*?)""#),
    ("setting", r"(\w+)\s*=\s*(.*)$"),
];

const PROSE: &str = "the a of to and in search queen board returned failed Error request user café \
    warning timeout while opening connection from database retry later 12 2048";

fn line(random: &mut Rng) -> String {
    let words: Vec<&str> = PROSE.split(' ').collect();
    let [first, second] = [8, 5].map(|most| {
        Vec::from_iter((0..most).filter_map(|_| random.choice(&words).copied())).join(" ")
    });
    let [a, b, c] = [(); 3].map(|()| random.u8(100..));
    match random.u8(..7) {
        0 => format!(
            r#"10.{a}.{b}.{c} - - [10/Oct/2020:13:55:36 +0000] "GET /p/{a} HTTP/1.1" 200 {b}"#
        ),
        1 => format!("2020-1{}-2{} 12:30:01 {first} retries = {c}", a % 3, b % 9),
        2 => format!("{first} user.{a}@example.org {second}"),
        3 => format!("{second} at {a} Mill Road, or ({b}) {c}-0{a}"),
        4 => format!(r#"{second} "{first}" https://example.org/{b}"#),
        _ => format!("{first} {second}"),
    }
}

/// The lines that match, and the sum of the ends of their groups.
type Totals = (usize, usize);

fn ours(regex: &Regex, lines: &[String]) -> Totals {
    let (request, mut totals) = (Request::new(Want::First), (0, 0));
    for line in lines {
        let model = regex.in_text(line, true).expect("a short line").quickest();
        let summary = model.solve(&request, &mut |answer| {
            let groups = answer.json();
            let ends = groups.as_array().into_iter().flatten().filter_map(|it| it[1].as_u64());
            totals = (totals.0 + 1, totals.1 + ends.sum::<u64>() as usize);
            ControlFlow::Continue(())
        });
        summary.expect("a plain search");
    }
    totals
}

fn theirs(regex: &BoundedBacktracker, lines: &[String]) -> Totals {
    let (mut cache, mut groups, mut totals) =
        (regex.create_cache(), regex.create_captures(), (0, 0));
    for line in lines {
        regex.try_captures(&mut cache, line.as_str(), &mut groups).expect("a short line");
        let ends = groups.iter().flatten().map(|span| span.end);
        totals = (totals.0 + usize::from(groups.is_match()), totals.1 + ends.sum::<usize>());
    }
    totals
}

fn main() {
    let (mut random, mut lines, mut bytes) = (Rng::with_seed(1), Vec::new(), 0);
    while bytes < 1 << 20 {
        lines.push(line(&mut random));
        bytes += lines[lines.len() - 1].len() + 1;
    }
    println!("{} lines; the fastest of {ROUNDS} runs each, taken in turns", lines.len());
    println!(
        "{:12}{:>8}{:>12}{:>16}{:>8}",
        "pattern", "matches", "lopper", "regex-automata", "ratio"
    );
    let row = |name: &str, matches: usize, [ours, theirs]: [f64; 2]| {
        println!("{name:12}{matches:8}{ours:9.1} ms{theirs:13.1} ms{:8.2}", ours / theirs);
    };
    let (mut total, mut matches) = ([0.0; 2], 0);
    for (name, pattern) in PATTERNS {
        let regex =
            Regex::new(pattern, "", Dialect::Python, Mode::Search).expect("a sound pattern");
        let peer = BoundedBacktracker::new(pattern).expect("a sound pattern");
        let contestants: [&dyn Fn() -> Totals; 2] =
            [&|| ours(&regex, &lines), &|| theirs(&peer, &lines)];
        let (mut fastest, mut results) = ([f64::INFINITY; 2], [(0, 0); 2]);
        for side in (0..2 * ROUNDS).map(|turn| turn % 2) {
            let began = Instant::now();
            results[side] = contestants[side]();
            fastest[side] = fastest[side].min(1e3 * began.elapsed().as_secs_f64());
        }
        assert_eq!(results[0], results[1], "the matches of {name} differ");
        row(name, results[0].0, fastest);
        (total, matches) = ([0, 1].map(|side| total[side] + fastest[side]), matches + results[0].0);
    }
    row("all", matches, total);
}
