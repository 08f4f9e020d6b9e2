//! Sends requests as JSON, as the page does.

use crate::cache::Replays;
use crate::finish::Listener;
use crate::protocol::Message;
use crate::respond::respond;
use serde_json::{Value, json};
use std::cell::RefCell;

/// The message that ends a request, and the reports of progress before it.
fn send(request: &Value) -> (Value, Vec<Value>) {
    let parse = |message: Message| serde_json::from_str::<Value>(&message.to_json()).unwrap();
    let reports = RefCell::new(Vec::new());
    let report = &|progress| reports.borrow_mut().push(parse(Message::Progress(progress)));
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

#[test]
fn a_search_runs_on_to_its_end_and_reports_its_work() {
    let search = json!({ "problem": "queens", "n": "8", "all": "yes" });
    let (message, reports) = send(&json!({ "finish": { "search": search } }));
    assert_eq!(message, json!({ "response": { "finish": { "stop": null } } }));
    let counts = json!({ "tried": 15_720, "placed": 2056, "removed": 2056, "solutions": 92.0 });
    assert_eq!(reports.last().unwrap()["progress"]["counts"], counts);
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
