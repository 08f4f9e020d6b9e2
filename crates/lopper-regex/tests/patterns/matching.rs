//! The matcher against its own plainest search, and on its limits.

use crate::*;
use lopper::{Status, Stop};
use lopper_model::Instance;

fn python(pattern: &str) -> Result<Regex, Error> {
    Regex::new(pattern, "", Python, Mode::Search)
}

fn model(pattern: &str, text: &str, memoizes: bool) -> Matching {
    python(pattern).unwrap().in_text(text, memoizes).unwrap()
}

fn matches(pattern: &str, text: &str) -> Value {
    all_matches(&python(pattern).unwrap(), text)
}

#[test]
fn the_memo_and_the_strides_change_no_match() {
    let all = DIALECTS.into_iter().flat_map(|dialect| cases(dialect).take(2000));
    for Case { regex, pattern, text, found: expected, .. } in all {
        let Some(regex) = regex else { continue };
        let [with, without] = [true, false].map(|memoizes| regex.in_text(&text, memoizes).unwrap());
        let strides = with.clone().with(SPEC.heuristics);
        for model in [with.clone().quickest(), with, strides, without.quickest()] {
            assert_eq!(search(&model, Want::All, u64::MAX).1, expected, "{pattern} in {text:?}");
        }
    }
}

#[test]
fn matches_are_those_that_python_documents() {
    for (pattern, text, expected) in [
        ("a|ab", "ab", json!([[[0, 1]]])),
        ("<.*?>", "<a><b>", json!([[[0, 3]], [[3, 6]]])),
        ("a*+a", "aaa", json!([])),
        ("(?>a|ab)c", "abc", json!([])),
        ("(a)|(b)", "b", json!([[[0, 1], null, [0, 1]]])),
        ("(?:(a)|b)+", "ab", json!([[[0, 2], [0, 1]]])),
        ("(a*)*b", "ab", json!([[[0, 2], [1, 1]]])),
        ("x*", "axb", json!([[[0, 0]], [[1, 2]], [[2, 2]], [[3, 3]]])),
        (r"(?P<w>\w+) (?P=w)", "né né", json!([[[0, 7], [0, 3]]])),
        (r"(?<=\$)\d+(?!\d|\.)", "$1.5 $20", json!([[[6, 8]]])),
        ("(<)?a(?(1)>|$)", "<a> a\n", json!([[[0, 3], [0, 1]], [[4, 5], null]])),
        ("(?i)σ", "Σς", json!([[[0, 2]], [[2, 4]]])),
        (r"[[:upper:]]\p{Greek}", "aβAβ", json!([[[3, 6]]])),
    ] {
        assert_eq!(matches(pattern, text), expected, "{pattern}");
    }
}

#[test]
fn a_search_skips_to_a_literal_that_follows_a_fixed_width() {
    let text = format!("{} é 12ms 3456ms", "1234 ".repeat(1000));
    let model = model(r"(\d{2}|xy)\d\dms", &text, true).quickest();
    let (summary, found) = search(&model, Want::All, u64::MAX);
    assert_eq!(found, json!([[[5009, 5015], [5009, 5011]]]));
    assert!(summary.stats.tried < 20, "{}", summary.stats.tried);
    assert_eq!(matches(r"\d{4}ms", "ms"), json!([]));
}

#[test]
fn with_a_memo_twice_the_text_takes_twice_the_steps() {
    for pattern in [
        "(a+)+b",
        "(a|aa)*b",
        "(a*)*b",
        "(?:a*?){5}b",
        ".*.*.*=",
        "(?>a*)b",
        "a++b",
        "(?:(?=a*$)a)*b",
        "(?:(?=(a*))a)*b",
        "(?:(?!a*b)a)*b",
        "(?:(?>(?=a*)a+)|a)*b",
    ] {
        let steps = |length: usize| {
            let model = model(pattern, &"a".repeat(length), true).quickest();
            let summary = search(&model, Want::First, 1_000_000).0;
            assert_eq!(summary.status, Status::Impossible, "{pattern}");
            summary.stats.tried
        };
        assert!(steps(4000) * 10 <= steps(2000) * 22, "{pattern}");
    }
}

#[test]
fn with_no_memo_each_character_doubles_the_steps_until_the_search_is_stopped() {
    let run = |length| search(&model("(a+)+b", &"a".repeat(length), false), Want::First, 1 << 20).0;
    assert!(run(13).stats.tried * 10 > run(12).stats.tried * 19);
    assert_eq!(run(40).status, Status::Stopped(Stop::Nodes));
}

#[test]
fn a_fault_points_at_its_column() {
    let deep = "(".repeat(100_000);
    for (pattern, column, cause) in [
        ("é(b", 2, "never closed"),
        ("ab)", 3, "closes nothing"),
        ("a|*", 3, "nothing to repeat"),
        ("a**", 3, "repeats a repeat"),
        ("a[z-a]", 3, "backwards"),
        (r"a\q", 2, "no escape"),
        (r"(a)\2", 4, "no group 2"),
        ("a(?<=b+)", 2, "fixed number"),
        ("(?au:a)", 1, "a and u"),
        ("(?a)(?u)a", 5, "a and u"),
        ("a{99999999999999999999}", 2, "too large"),
        ("((a{1000}){1000}){1000}", 3, "parts"),
        (&deep, 201, "nested too deeply"),
    ] {
        let Err(Error::Column(own, why)) = python(pattern) else { panic!("{pattern}") };
        assert!(own == column && why.contains(cause), "{pattern}: column {own}: {why}");
    }
}

#[test]
fn a_long_match_and_the_deepest_nesting_need_no_deep_stack() {
    assert_eq!(matches("^(?:a|b|ab)*$", &"ab".repeat(100_000)), json!([[[0, 200_000]]]));
    let nested = format!("{}a{}", "(?:".repeat(200), ")+".repeat(200));
    assert_eq!(matches(&nested, "aa"), json!([[[0, 2]]]));
}

#[test]
fn a_search_says_how_much_work_its_memo_saved_and_never_claims_too_much() {
    let saved = |pattern: &str, text: &str| {
        let solver =
            model(pattern, text, true).solver(Want::First, SPEC.heuristics, &|| false).unwrap();
        let summary =
            solver.solve(&Request::new(Want::First), &mut |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(summary.details.len(), summary.remarks.len());
        summary.details.first().map(|it| it.1.as_str().unwrap().parse::<u64>().unwrap())
    };
    for (pattern, text) in
        [(r"^(\w+\s?)*$", "a".repeat(15) + "!"), (r"\s+$", " ".repeat(600) + "x")]
    {
        let steps = search(&model(pattern, &text, false), Want::First, u64::MAX).0.stats.tried;
        assert!((steps / 20..steps).contains(&saved(pattern, &text).unwrap()), "{pattern}");
    }
    assert_eq!(saved(r"^(\w+\s?)*$", "a short line"), None);
    assert_eq!(saved(r"\w+@", &"some words ".repeat(2000)), None);
}

#[test]
fn a_pattern_is_read_as_it_is_pasted() {
    for (dialect, source, text, span) in [
        (JavaScript, r"/A\/[/]/gi;", "xa//", [1, 4]),
        (JavaScript, "/usr/bin", "/usr/bin", [0, 8]),
        (JavaScript, r#"new RegExp('\\d+\'', "i")"#, "a12'", [1, 4]),
        (JavaScript, "[^]", "\n", [0, 1]),
        (JavaScript, "/^.{2}$/", "😀", [0, 4]),
        (Java, r#""\\p{Alpha}+\"" + "\\d""#, "é ab\"1", [3, 7]),
        (Java, r#""[^"]*""#, "a \"b\"", [2, 5]),
        (
            Java,
            r#"Pattern.compile("A.", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);"#,
            "a\n",
            [0, 2],
        ),
        (Python, "/a/i", "/a/i", [0, 4]),
    ] {
        let regex = Regex::new(source, "", dialect, Mode::Search).unwrap();
        assert_eq!(all_matches(&regex, text)[0][0], json!(span), "{source}");
    }
    let fault = Regex::new(r#""\\d(""#, "", Java, Mode::Search);
    assert!(matches!(fault, Err(Error::Column(5, _))));
}

#[test]
fn a_mode_anchors_the_whole_pattern() {
    let found = |mode, text| all_matches(&Regex::new("a|ab", "", Python, mode).unwrap(), text);
    assert_eq!(found(Mode::FullMatch, "ab"), json!([[[0, 2]]]));
    assert_eq!([found(Mode::FullMatch, "ab\n"), found(Mode::Match, "ba")], [json!([]), json!([])]);
    assert_eq!(found(Mode::Match, "aba"), json!([[[0, 1]]]));
}
