//! Lists of words as people and programs keep them, in any script.

use crate::crossword::{first, input};
use crate::*;

/// The words of three and four letters that were read, as `WORD;SCORE`.
fn read(input: &Input) -> Vec<String> {
    load(input).essentials().get("words").lines().skip(1).map(String::from).collect()
}

fn list(words: &str) -> Input {
    input("...#\n####\n....", words)
}

fn fault(input: Input) -> String {
    input.load().unwrap_err().to_string()
}

#[test]
fn a_generated_list_reads_back_however_it_is_laid_out() {
    let layouts = [
        ("", "W;S", true),
        ("", "W S", true),
        ("", "W,S,\"A clue, with a comma\"", true),
        ("", "N,W,S", true),
        ("", "N. W", false),
        ("", "N)W", false),
        ("Word list 2024\n", "W,S%", true),
        ("", "  S W", true),
        ("", "W\tA clue; or two", false),
        ("", "A clue for it|W|S", true),
        ("", "W - A clue, or two", false),
        ("", "W: a clue", false),
        ("", "W A clue", false),
        ("", "W # a remark", false),
        ("id,word,score\n", "N,W,S", true),
        ("My list\n\nScore;Clue;Answer\n", "S;Hint;W", true),
        ("Word\tLength\tRank\n", "W\t3\tN", false),
        ("#,Word,Word length,Frequency\n", "N,W,3,S", true),
        ("word score\n", "W S", true),
        ("| Entry | Rating |\n|---|---|\n", "| W | S |", true),
        ("Words for Sunday\n\n", "W", false),
        ("Word\n", "W", false),
        ("12\n\tA remark\n", "W/MS po:noun", false),
        ("// a remark\nAnimals:\n", "- W", false),
    ];
    let mut random = Rng::with_seed(1);
    for (head, line, is_scored) in layouts.repeat(10) {
        let entries: Vec<(String, u8)> = (0..random.usize(6..20))
            .map(|_| {
                (
                    (0..random.usize(3..=4)).map(|_| random.char('t'..='z')).collect(),
                    random.u8(5..99),
                )
            })
            .collect();
        let write = |(number, (word, score)): (usize, &(String, u8))| {
            line.replace('S', &score.to_string())
                .replace('N', &(number + 1).to_string())
                .replace('W', word)
                + "\n"
        };
        let text = head.to_string() + &String::from_iter(entries.iter().enumerate().map(write));
        let text = ["", "\u{feff}"][random.usize(..2)].to_string()
            + &text.replace('\n', ["\n", "\r\n", "\r"][random.usize(..3)]);
        let expected = entries.iter().map(|(word, score)| {
            format!("{};{}", word.to_uppercase(), if is_scored { *score } else { 50 })
        });
        assert_eq!(read(&list(&text)), Vec::from_iter(expected), "{text}");
        assert_eq!(list(&text).load().unwrap().warnings, [""; 0], "{text}");
    }
}

#[test]
fn a_dictionarys_flags_may_begin_late() {
    assert_eq!(read(&list(&format!("3001\n{}sap/S\n", "Aberdeen\n".repeat(3000)))), ["SAP;50"]);
}

#[test]
fn several_words_may_share_a_line() {
    for text in [
        "sap, ore, wet, sown, are",
        "sap ore wet sown are",
        "Words: sap, ore, wet, sown and are",
        "sap;50, ore;50, wet;50, sown;50, are;50",
        "sap, ore, wet,\nsown, are",
        "[\"sap\", \"ore\", \"wet\", \"sown\", \"are\"]",
        "words = [\n'sap',\n'ore',\n'wet',\n'sown',\n'are']",
        "{\"words\": [\"sap\", \"ore\", \"wet\", \"sown\", \"are\"]}",
        "{\"sap\": 50, \"ore\": 50, \"wet\": 50, \"sown\": 50, \"are\": 50}",
        &format!(
            "[{}]",
            joined(
                ["sap", "ore", "wet", "sown", "are"].map(|it| json!({"clue": "Hint", "word": it})),
                ","
            )
        ),
    ] {
        assert_eq!(
            read(&list(text)),
            ["SAP;50", "ORE;50", "WET;50", "SOWN;50", "ARE;50"],
            "{text}"
        );
    }
}

#[test]
fn a_phrase_or_a_word_like_a_heading_is_still_an_entry() {
    assert_eq!(
        read(&list("word\nward\nAC/DC\nno, no\nto be")),
        ["WORD;50", "WARD;50", "ACDC;50", "NONO;50", "TOBE;50"]
    );
    assert_eq!(read(&list("word;60\nfill;40")), ["WORD;60", "FILL;40"]);
    assert_eq!(read(&list("to be\n\ncat;40\ndog;30")), ["TOBE;50", "CAT;40", "DOG;30"]);
    assert_eq!(read(&list("cat,A pet\nfill,No room")), ["CAT;50", "FILL;50"]);
    assert_eq!(read(&list("to be\nI am")), ["TOBE;50", "IAM;50"]);
}

#[test]
fn a_list_with_two_readings_needs_a_flag() {
    for (text, choices) in [
        ("cat,chat\ndog,chien", [("1", "CAT DOG"), ("2", "CHAT"), ("all", "CAT CHAT DOG")]),
        (
            "cat nap\nto be\nlazy dog",
            [("1", "CAT LAZY"), ("line", "TOBE"), ("all", "CAT NAP LAZY DOG")],
        ),
    ] {
        assert!(fault(list(text)).contains("--word-column"), "{text}");
        for (column, words) in choices {
            assert_eq!(
                read(&list(text).with("word-column", column)).join(" ").replace(";50", ""),
                words
            );
        }
    }
    assert!(fault(list("cat, lion\ndog\nemu")).contains("--word-column all"));
    let table = list("ord,mine,yours\ncat,10,20");
    assert_eq!(read(&table.clone().with("score-column", "Yours")), ["CAT;20"]);
    assert_eq!(read(&table.clone().with("score-column", "none")), ["CAT;50"]);
    assert!(fault(table.with("word-column", "7")).contains("no column \"7\""));
}

#[test]
fn bytes_that_were_not_decoded_matter_only_in_a_word() {
    assert_eq!(read(&list("# caf\u{fffd}\ncat;9;Caf\u{fffd}")), ["CAT;9"]);
    let message = fault(list("cat\ncaf\u{fffd}"));
    assert!(message.starts_with("line 2") && message.contains("--encoding"), "{message}");
}

#[test]
fn a_line_with_no_word_gets_a_warning() {
    assert!(
        list("word,score\ncat,1\n,2").load().unwrap().warnings[0].starts_with("line 3 is left out")
    );
    assert!(fault(list("word,clue\ncat,\"Pet\ndog,Pet\n")).contains("line 2: a quote"));
}

#[test]
fn a_mark_that_makes_another_letter_is_kept() {
    for (word, letters) in [
        ("ガラス", "ガラス"),
        ("ｶﾞﾗｽ", "ガラス"),
        ("カ\u{3099}ラス", "ガラス"),
        ("한국어", "한국어"),
        ("\u{1112}\u{1161}\u{11ab}국어", "한국어"),
        ("чай", "ЧАЙ"),
        ("ёлка", "ЕЛКА"),
        ("φώς", "ΦΩΣ"),
        ("שָׁלוֹם", "שלום"),
        ("น้ำ", "น้ำ"),
        ("Cafe\u{301}", "CAFE"),
    ] {
        assert_eq!(read(&list(word)), [format!("{letters};50")]);
    }
    assert_eq!(first(&input("ガ..", "カメラ\nガラス")).1, json!(["ガラス"]));
}

#[test]
fn an_alphabet_of_thousands_loses_no_fill() {
    let syllable = |number: u32| char::from_u32(0xac00 + number).unwrap();
    for size in [90, 5000] {
        let word = |a, b| String::from_iter([syllable(a), syllable(b)]);
        let [a, b, c, d] = [1, 2, 3, 4].map(|it| size + it);
        let chaff = (0..size).step_by(2).map(|it| word(it, it + 1));
        let words = joined(chaff.chain([word(a, b), word(c, d), word(a, c), word(b, d)]), "\n");
        let input = input(&format!("{}.\n..", syllable(a)), &words);
        let fills = [json!([word(a, b), word(c, d)]), json!([word(a, c), word(b, d)])]
            .map(|it| it.to_string());
        let instance = input.load().unwrap();
        for solver in [plain(&instance) as Box<dyn Solver>, instance.solver(Want::All)] {
            assert_eq!(solve(&*solver, Want::All).0, fills);
        }
        if size < 100 {
            assert_laws(&instance, &["", "heuristics=all"]);
        }
    }
}

#[test]
fn a_seed_reorders_the_textbooks_search_too() {
    let fill = |seed: u8| {
        solve(
            &*plain(&input("..", "ab\ncd\nef\ngh").with("seed", seed).load().unwrap()),
            Want::First,
        )
        .0
    };
    assert!((1..9).any(|seed| fill(seed) != fill(0)));
}

#[test]
fn damaged_lists_never_panic() {
    let samples = [
        "id,word,score\n1,\"sap\",50\n2,ore,4",
        "2\nsap/MS\nore",
        "sap ore\nwet A b",
        "{\"sap\": 5, \"é\": [1]}",
        "1. sap - x\n2. ore - y",
    ];
    let signs: Vec<char> = "a1Aéガ\u{301}\u{fffd}.-,;|\t \n\n[]{}\":#/\\".chars().collect();
    let (mut random, mut readable) = (Rng::with_seed(2), 0);
    for round in 0..3000 {
        let mut text: Vec<char> = samples[round % samples.len()].chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=text.len());
            let added: Vec<char> =
                (0..random.usize(..3)).map(|_| signs[random.usize(..signs.len())]).collect();
            text.splice(at..text.len().min(at + random.usize(..6)), added);
        }
        let column = ["", "", "", "2", "all", "line", "word"][round % 7];
        readable +=
            usize::from(list(&String::from_iter(text)).with("word-column", column).load().is_ok());
    }
    assert!(readable > 1000);
}

#[test]
fn titles_and_headings_are_no_words() {
    for head in [
        "Word,Score",
        "Word;Score",
        "Mot,Note",
        "Mot;Note",
        "Notes\nword;score",
        "Notes,\n\"word\",\"score\"",
    ] {
        let words = format!("{head}\nape,50");
        assert_eq!(first(&input("...", &words)).1, json!(["APE"]), "{head}");
        for grid in [".....", "........."] {
            assert_eq!(first(&input(grid, &words)).1, Value::Null, "{head}");
        }
        assert!(input("...", &words).load().unwrap().how.contains("and 1 word, "), "{head}");
    }
}
