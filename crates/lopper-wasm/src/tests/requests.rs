//! Sends requests as JSON, as the page does.

use crate::cache::Replays;
use crate::protocol::Message;
use crate::respond::respond;
use crate::solve::Listener;
use serde_json::{Value, json};
use std::cell::RefCell;

/// The message that ends a request, and the reports of progress before it.
fn send(request: &Value) -> (Value, Vec<Value>) {
    let parse = |message: Message| serde_json::from_str::<Value>(&message.to_json()).unwrap();
    let reports = RefCell::new(Vec::new());
    let report =
        &|progress| reports.borrow_mut().push(parse(Message::Progress(Box::new(progress))));
    let listener = Listener { now: &|| 0.0, report };
    (parse(respond(&request.to_string(), &mut Replays::default(), listener)), reports.take())
}

fn ask(name: &str, details: Value) -> Value {
    let (mut message, _) = send(&json!({ name: details }));
    assert!(message["response"].get(name).is_some(), "{name} {details} gave {message}");
    message["response"][name].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn names(values: &Value) -> Vec<&str> {
    list(values).iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn everything_that_a_form_offers_can_be_played() {
    for form in list(&ask("forms", json!({}))) {
        let mut offers = vec![vec![("all", "yes")]];
        for (field, key) in [("space", "spaces"), ("test", "tests"), ("heuristics", "heuristics")] {
            offers.extend(names(&form[key]).into_iter().map(|name| vec![(field, name)]));
        }
        offers.extend(names(&form["settings"]).into_iter().map(|name| vec![(name, "yes")]));
        if form["heuristicsFixTheModel"] == false {
            let with_heuristics = |space| vec![("space", space), ("heuristics", "all")];
            offers.extend(names(&form["spaces"]).into_iter().map(with_heuristics));
        }
        if form["hasKeys"] == true {
            offers.push(vec![("memoize", "yes")]);
        }
        if form["onlyBacktracks"] == false {
            offers.extend([vec![("order", "bfs")], vec![("prune", "no")]]);
        }
        for offer in offers {
            let mut search = form["example"].clone();
            for (field, value) in offer.into_iter().chain([("limit", "50")]) {
                search[field] = value.into();
            }
            let details = json!({ "search": search, "step": 9999, "folds": [], "turn": true });
            let frame = ask("frame", details);
            assert_eq!(frame["step"], ask("open", json!({ "search": search }))["last"]);
        }
    }
}

#[test]
fn a_form_has_short_fields_first_and_keeps_a_run_s_settings_apart() {
    let forms = ask("forms", json!({}));
    let form = |problem| list(&forms).iter().find(|it| it["problem"] == problem).unwrap();
    let usual = |problem| {
        let fields = list(&form(problem)["fields"]).iter().filter(|it| it["isRare"] == false);
        fields.cloned().collect::<Value>()
    };
    assert_eq!(names(&usual("word-search")), ["word", "text"]);
    assert_eq!(names(&form("regex")["settings"]), ["no-memo"]);
    assert!(!names(&form("regex")["fields"]).contains(&"no-memo"));
    assert_eq!(form("queens")["board"]["sizeField"], "n");
}

/// The ending of a search, and the last of its reports.
fn solve(search: Value, quickest: bool) -> (Value, Value) {
    let (mut message, mut reports) =
        send(&json!({ "solve": { "search": search, "quickest": quickest } }));
    assert!(message["response"].is_object(), "{search} gave {message}");
    (message["response"]["solve"].take(), reports.pop().unwrap()["progress"].take())
}

#[test]
fn the_search_that_is_shown_runs_on_to_its_end_and_lists_its_solutions() {
    let (ending, last) = solve(json!({ "problem": "queens", "n": "8", "all": "yes" }), false);
    assert_eq!(ending["headline"], "92 solutions");
    let counts = json!({ "tried": 15_720, "placed": 2056, "removed": 2056, "solutions": 92.0 });
    assert_eq!(last["counts"], counts);
    assert_eq!(
        (list(&last["listed"]).len(), &last["listed"][0]["json"]),
        (92, &json!("[1,5,8,6,3,7,2,4]"))
    );
}

#[test]
fn every_example_is_solved_both_ways_with_a_picture_and_its_files() {
    for form in list(&ask("forms", json!({}))) {
        let [(shown, _), (quickest, last)] =
            [false, true].map(|it| solve(form["example"].clone(), it));
        assert_eq!(
            (&shown["headline"], &quickest["verdict"]),
            (&quickest["headline"], &json!("solved"))
        );
        assert!(last["best"]["picture"].is_object(), "{}", form["problem"]);
        assert!(list(&last["best"]["files"]).len() >= 3, "{}", form["problem"]);
    }
}

/// The parts of a text that some spans mark.
fn marked(text: &str, spans: &Value) -> Vec<String> {
    let units = Vec::from_iter(text.encode_utf16());
    let end = |span: &Value, end: usize| span[end].as_u64().unwrap() as usize;
    list(spans)
        .iter()
        .map(|it| String::from_utf16(&units[end(it, 0)..end(it, 1)]).unwrap())
        .collect()
}

#[test]
fn what_rules_out_a_solution_is_named_and_marked() {
    let exams = "student,exams\n😀,Art,Bio,Chem\nBen,Art,Artistry";
    for (mut search, text, reason, marks) in [
        (json!({ "problem": "sudoku" }), "1.1.\n....\n....\n...2", "share a row", "1 1"),
        (json!({ "problem": "queens" }), "Q...\n.Q..\n....\n....", "share a diagonal", "Q Q"),
        (
            json!({ "problem": "timetable", "slots": "2" }),
            exams,
            "these 3 exams",
            "Art Bio Chem Art",
        ),
        (
            json!({ "problem": "color", "colors": "2" }),
            "A B\nB C\nC A\nC D",
            "all joined",
            "A B B C C A C",
        ),
        (json!({ "problem": "crossword", "words": "cat\ndog" }), "Z..\n###", "1 across", "Z . ."),
    ] {
        search["text"] = text.into();
        for quickest in [false, true] {
            let (ending, _) = solve(search.clone(), quickest);
            assert!(ending["sentences"].to_string().contains(reason), "{}", ending["sentences"]);
            assert_eq!(marked(text, &ending["spans"]).join(" "), marks);
            assert!(ending["picture"].to_string().contains("faulty"), "{search}");
        }
    }
}

#[test]
fn an_error_is_marked_in_its_text_and_names_no_flag() {
    for (problem, field, text, marks) in [
        ("knapsack", "text", "2 10\r\n3 4\r\n5 x", "x"),
        ("regex", "pattern", "é😀(b", "("),
        ("knapsack", "text", "3 9\n1 2 8\n5 4 3", "1 2 8"),
    ] {
        let search = json!({ "problem": problem, field: text });
        let fault = &send(&json!({ "read": { "search": search } })).0["fault"];
        assert_eq!(
            (&fault["field"], marked(text, &fault["spans"]).join(" ")),
            (&json!(field), marks.into())
        );
        assert!(!fault["message"].to_string().contains("--"), "{fault}");
    }
}

#[test]
fn a_file_shows_the_search_up_to_its_step() {
    let look = json!({
        "hasCaption": true, "hasInstance": false, "isBlank": false, "hidesKilled": false,
        "fitsAPage": true, "folded": [],
    });
    let search =
        json!({ "problem": "knapsack", "text": "4 15\n10 2\n10 4\n12 6\n18 9", "order": "bfs" });
    for step in 0..=ask("open", json!({ "search": search }))["last"].as_u64().unwrap() {
        let file = |what, format| {
            let details = json!({ "search": search, "step": step, "what": what, "format": format, "look": look });
            ask("export", details).as_str().unwrap().to_string()
        };
        let frame =
            ask("frame", json!({ "search": search, "step": step, "folds": [], "turn": false }));
        let edges = file("tree", "mmd").matches("---|").count();
        assert_eq!(edges + 1, list(&frame["tree"]["nodes"]).len());
        assert_eq!(file("steps", "csv").lines().count() as u64, step + 2);
    }
}

#[test]
fn a_fault_comes_back_with_its_field() {
    let open = |n| json!({ "open": { "search": { "problem": "queens", "n": n } } });
    for (request, field, cause) in [
        (open("four"), "n", "whole number"),
        (open("5000"), "n", "the limit is 1,000"),
        (json!({ "dance": {} }), "", "dance"),
        (json!({ "seededQuestion": { "seed": -1 } }), "", "cannot be read"),
    ] {
        let fault = &send(&request).0["fault"];
        assert_eq!(fault["field"], field, "{request}");
        assert!(fault["message"].as_str().unwrap().contains(cause), "{fault}");
    }
}
