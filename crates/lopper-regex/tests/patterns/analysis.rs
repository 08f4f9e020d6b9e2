//! Verdicts, witnesses and repairs, against known answers and against the matcher's own steps.

use crate::*;
use fastrand::Rng;
use lopper_model::analysis::{Analysis, Growth};
use lopper_model::input::Input;

fn analyse(pattern: &str, dialect: Dialect) -> Analysis {
    let syntax = ["python", "javascript", "java"][dialect as usize];
    let input = Input::of("regex").with("pattern", pattern).with("syntax", syntax);
    (SPEC.analyser.unwrap().analyse)(&input, &|| false).unwrap()
}

fn compiled(pattern: &str, dialect: Dialect) -> Regex {
    Regex::new(pattern, "", dialect, Mode::Search).unwrap()
}

fn steps(regex: &Regex, text: &str, limit: u64) -> u64 {
    search(&regex.in_text(text, false).unwrap(), Want::First, limit).0.stats.tried
}

/// Every text over some letters, up to a length.
fn texts(letters: &str, longest: usize) -> Vec<String> {
    let longer = |all: &Vec<String>| {
        Some(Vec::from_iter(
            all.iter().flat_map(|it| letters.chars().map(move |c| format!("{it}{c}"))),
        ))
    };
    std::iter::successors(Some(vec![String::new()]), longer).take(longest + 1).flatten().collect()
}

const EXPONENTIAL: Option<u32> = None;

#[test]
fn each_kind_of_pattern_gets_its_degree() {
    for (dialect, pattern, degree) in [
        (Python, r"^(\w+\s?)*$", EXPONENTIAL),
        (Python, "^(a|a)*$", EXPONENTIAL),
        (Python, "(a*)*b", EXPONENTIAL),
        (Python, r"^(\d|[٠-٩]x?)+$", EXPONENTIAL),
        (Python, "(?i)^(?:k|\u{212a}x?)+$", EXPONENTIAL),
        (Python, r"^(?=(a+)+$)", EXPONENTIAL),
        (Python, r"^(\w)(?:\1+-?)+$", EXPONENTIAL),
        (Python, r"(?<=id=)(\d+,?)+;", EXPONENTIAL),
        (Python, r"\s+$", Some(2)),
        (Python, r"\s{1,50000}$", Some(2)),
        (Python, "^.*.*=.*;$", Some(3)),
        (Python, "^a*a*a*a*b", Some(4)),
        (Python, "a++b", Some(2)),
        (Python, "^(?:a(?=a*b))*c", Some(2)),
        (Python, "^(?:.*x|a)*", Some(2)),
        (Python, r"<(\w+)>[^!]*</\1>", Some(2)),
        // The order of the choices decides these.
        (Python, "(a+)+", Some(1)),
        (Python, r"(?s)^(?:.*|(a|a)*b)", Some(1)),
        (Python, "^(?>a+)+$", Some(1)),
        (Python, r"(?<!\s)\s+$", Some(1)),
        (Python, r"(?<=: )\w+;", Some(1)),
        (Python, r"\b\w+@", Some(1)),
        (Python, r"^(?:\d{1,3}\.){3}\d{1,3}$", Some(1)),
        (Python, r#"^(["']).*?\1"#, Some(1)),
        (Python, r"\b(\w+) \1\b", Some(1)),
        (Python, r"(.)\1+", Some(1)),
        (Python, ".{1,2047}", Some(1)),
        (Python, "", Some(1)),
        (JavaScript, r"/^(\d|[٠-٩]x?)+$/", Some(1)),
        (JavaScript, "/^(?:a|A)*$/i", EXPONENTIAL),
        (JavaScript, "/a+b/y", Some(1)),
        (JavaScript, r"/^(?:[^]|\n)*x/", EXPONENTIAL),
        (JavaScript, r"/^(?:[\ud800-\udbff][\udc00-\udfff]|[^x])*$/", EXPONENTIAL),
        (Java, r#""^(\\p{Alpha}+ ?)*$""#, EXPONENTIAL),
        (Java, "^(?:[a-z&&[^aeiou]]+[aeiou]+)*$", Some(1)),
    ] {
        let analysis = analyse(pattern, dialect);
        assert!(analysis.growth != Growth::Unknown && analysis.proved, "{pattern}");
        assert_eq!(analysis.degree, degree, "{pattern}");
        assert_eq!(analysis.confirmed, degree != Some(1), "{pattern}");
        if let Some(witness) = analysis.witness {
            assert_eq!(
                steps(&compiled(pattern, dialect), &witness, 2_000_000),
                2_000_000,
                "{pattern}"
            );
        }
    }
}

#[test]
fn a_blow_up_that_counts_put_an_end_to_is_still_reported() {
    let written_out = format!("^{}{}$", "a?".repeat(30), "a".repeat(30));
    for pattern in [
        "^(a|a){1,40}$",
        "^(a?){25}a{25}$",
        r"^id:(\w{1,64}\.?){1,30}$",
        &written_out,
        r"^(?=.{32,64}$)([a-z]+\d?)+$",
        r"^(?=.{40}$)(\w+\s?)*$",
        r"^[0-9a-f]{64}:(?:\w{1,30}\s?){1,20}$",
        "^x{200}(a|a){1,40}$",
        "^(a{1,10}){1,10}$",
    ] {
        let analysis = analyse(pattern, Python);
        assert_eq!((analysis.growth, analysis.confirmed), (Growth::Exponential, true), "{pattern}");
        let regex = compiled(pattern, Python);
        assert!(steps(&regex, &analysis.witness.unwrap(), 300_000) >= 300_000, "{pattern}");
    }
    let three = analyse(r"^\d{0,200}\d{0,200}\d{0,200}x", Python);
    assert_eq!((three.growth, three.parts.len()), (Growth::Polynomial, 3));
    assert_eq!(analyse("^(a|a){1,5}$", Python).growth, Growth::Linear);
}

#[test]
fn a_slow_text_is_found_by_trial_where_the_automaton_cannot_follow() {
    assert_eq!(analyse("/(?<=b(a+)+)c/", JavaScript).growth, Growth::Exponential);
    assert_eq!(analyse(r"/(?<=\s*)x/", JavaScript).degree, Some(2));
}

#[test]
fn source_code_around_a_pattern_is_refused_and_not_called_linear() {
    let result = |syntax, pattern| {
        let input = Input::of("regex").with("pattern", pattern).with("syntax", syntax);
        (SPEC.analyser.unwrap().analyse)(&input, &|| false).map_err(|it| it.to_string())
    };
    for (syntax, pattern) in [
        ("python", r#"r"(a+)+b""#),
        ("python", "'^(a+)+$'"),
        ("python", "WORD = re.compile(r'(a+)+b', re.I)"),
        ("javascript", "const re = /(a+)+b/;"),
        ("javascript", "'^(a+)+$'"),
        ("java", r#"Pattern p = Pattern.compile("(a+)+b");"#),
        ("java", r#"@Pattern(regexp = "(a+)+b")"#),
    ] {
        assert!(result(syntax, pattern).unwrap_err().contains("source code"), "{pattern}");
    }
    for pattern in [r#""[^"]*""#, "(?:r'a')", "x = /a/"] {
        assert!(result("python", pattern).is_ok(), "{pattern}");
    }
}

#[test]
fn what_is_neither_proved_nor_seen_is_unknown() {
    for (dialect, pattern) in [(Python, r"^(a*)\1b"), (JavaScript, "/^x(?<=x+)/")] {
        assert_eq!(analyse(pattern, dialect).growth, Growth::Unknown, "{pattern}");
    }
    let input = Input::of("regex").with("pattern", "[ab]{900}a[ab]+c");
    assert_eq!((SPEC.analyser.unwrap().analyse)(&input, &|| true).unwrap().growth, Growth::Unknown);
}

#[test]
fn the_parts_that_compete_are_marked() {
    for (pattern, expected) in [
        (r"^(\w+\s?)*$", [r"\w+", r"(\w+\s?)*"]),
        (r#"^"(\\.|[^"])*"$"#, [r"\\.", r#"[^"]"#]),
        (r"^x\d*\.?[0-9]*$", [r"\d*", "[0-9]*"]),
    ] {
        let parts = analyse(pattern, Python).parts;
        assert_eq!(
            Vec::from_iter(parts.iter().map(|&[start, end]| &pattern[start..end])),
            expected
        );
    }
}

#[test]
fn a_repair_is_written_as_its_pattern_was() {
    for (dialect, pattern, repair) in [
        (Python, r"\s+$", r"(?<!\s)\s+$"),
        (Python, r"^\d*\.?\d*$", r"^\d*(?:\.\d*)?$"),
        (Python, "^(a+)+$", "^(a+)$"),
        (JavaScript, r"/^(\w+\s?)*$/i", r"/^(\w+(?!\w)\s?)*$/i"),
        (Java, r#""^(\\w+\\s?)*$""#, r#""^(\\w++\\s?)*$""#),
    ] {
        assert_eq!(analyse(pattern, dialect).repair.as_deref(), Some(repair));
    }
}

fn random_pattern(random: &mut Rng, depth: usize, dialect: Dialect) -> String {
    let item = |random: &mut Rng| {
        let pick = |random: &mut Rng, all: &'static str| {
            random.choice(Vec::from_iter(all.split(' '))).unwrap()
        };
        let inner = |random: &mut Rng| random_pattern(random, depth - 1, dialect);
        let atom = match random.u8(..if depth == 0 { 8 } else { 14 }) {
            0 => return pick(random, r"^ $ \b \B (?<=a) (?<!b) (?<!ab)").into(),
            1..8 => pick(random, r"a a b . [ab] [^a] \n").into(),
            8 => return format!("({}{})", pick(random, "?= ?!"), inner(random)),
            9 if dialect != JavaScript => format!("(?>{})", inner(random)),
            9..12 => format!("({}|{})", inner(random), inner(random)),
            _ => format!("({})", inner(random)),
        };
        atom + pick(random, "   * * + + ? *? +? {1,2}")
    };
    (0..random.usize(1..4)).map(|_| item(random)).collect()
}

/// No short pump may grow faster than the verdict says, and the witness must grow as fast.
#[test]
fn no_text_beats_a_verdict_and_a_repair_matches_the_same_texts() {
    let (pieces, pumps, mut repairs) = (texts("ab\n", 1), texts("ab\n", 2), 0);
    let count = std::env::var("PATTERNS").map_or(150, |it| it.parse().unwrap());
    for seed in 0..count {
        let (mut random, dialect) = (Rng::with_seed(seed), DIALECTS[seed as usize % 3]);
        let pattern = random_pattern(&mut random, 1 + seed as usize % 2, dialect);
        let (analysis, regex) = (analyse(&pattern, dialect), compiled(&pattern, dialect));
        assert!(analysis.growth != Growth::Unknown, "{pattern}");
        let Some(degree @ ..=3) = analysis.degree else { continue };
        assert_eq!(analysis.confirmed, degree > 1, "{pattern}");
        for (start, end) in
            pieces.iter().flat_map(|start| ["", "a", "b", "!", "\n!"].map(|end| (start, end)))
        {
            for pump in &pumps[1..] {
                let at = |copies| {
                    steps(&regex, &format!("{start}{}{end}", pump.repeat(copies)), 300_000) as f64
                };
                let grows_faster =
                    |copies| at(2 * copies) > 1.5 * 2f64.powi(degree as i32) * at(copies);
                assert!(
                    !(grows_faster(12) && grows_faster(48)),
                    "{pattern}: {start:?} {pump:?} {end:?}"
                );
            }
        }
        let Some(repair) = analysis.repair else { continue };
        let mended = compiled(&repair, dialect);
        for text in texts("ab\n!", 4) {
            let [one, other] = [&regex, &mended].map(|it| all_matches(it, &text)[0].is_null());
            assert_eq!(one, other, "{pattern} and {repair} in {text:?}");
        }
        repairs += 1;
    }
    assert!(repairs > count / 20);
}
