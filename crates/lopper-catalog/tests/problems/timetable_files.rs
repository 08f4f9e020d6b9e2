//! The files that a timetable is read from and written to.

use crate::timetable::{SHEET, plan, sheet};
use crate::*;

fn planned(input: &Input) -> Value {
    plan(input, &Request::new(Want::First), 0.0).slots.unwrap()
}

#[test]
fn untidy_sheets_read_as_clean_ones() {
    let each_row = |row: fn(&str, &str) -> String| {
        SHEET.lines().map(|line| line.split_once(',').unwrap()).map(|it| row(it.0, it.1)).collect()
    };
    for text in [
        format!("\u{feff}{}", SHEET.replace('\n', "\r\n")),
        SHEET.replace('\n', "\r"),
        format!("Summer exams, draft 2\n\n{}", SHEET.replace('\n', "\n,\n")),
        SHEET.replace("student,exam", "Student ID,Course Code").replace(',', " ; "),
        format!("{SHEET}student,exam\nS1,ART\n"),
        SHEET.replace("s1,Art", "007,Art").replace("s1,Bio", "７.0,Bio"),
        each_row(|student, exam| format!("{exam}\t{student}\n")),
        each_row(|student, exam| format!("\"Lee, A\",\"{exam}\",\"two\nlines\",{student}\n")),
        "student,exams\ns1,\"Art, Bio\"\ns2,Bio,Chem\ns3,Chem;Art\ns4,Drama\n".into(),
        "name,exam 1,exam 2\ns1,Art,Bio\ns2,Bio,Chem\ns3,Chem,Art\ns4,,Drama\n".into(),
    ] {
        assert_eq!(planned(&sheet(&text)), planned(&sheet(SHEET)), "{text}");
    }
    let german = sheet(&SHEET.replace("student,exam", "Wer,Was"));
    let named = german.with("student-column", "wer").with("exam-column", 2);
    assert_eq!(planned(&named), planned(&sheet(SHEET)));
}

#[test]
fn toronto_files_and_a_sheet_of_rules_are_read() {
    let input = Input::of("timetable")
        .with("courses", "0001 1\r\n0002 2\r\n0003 1\r\n")
        .with("students", "1 2 \r\n\r\n0002 0003\r\n")
        .with("rules", "Exam;Fixed;Barred\n0002;3.0;\n1;;1\n3;1-2;2\n");
    assert_eq!(planned(&input), json!({ "0001": 2, "0002": 3, "0003": 1 }));
}

#[test]
fn a_faulty_sheet_is_refused_with_its_line() {
    for (input, cause) in [
        (sheet("Wer,Was,Wo\na,b,c\n"), "line 1: expected headings"),
        (sheet("student,exam\n\ns1,Art\n,Bio\n"), "line 4: no student"),
        (sheet("student,exam\ns1,Art, old\n"), "line 2: this row has more cells"),
        (sheet("student,exam\ns1,\"Art\ns2,Bio\n"), "line 2: a quote"),
        (sheet("student,exam\n"), "no enrolment"),
        (sheet(SHEET).with("rules", ""), "expected the headings"),
        (sheet(SHEET).with("fix", "Latin=1"), "no exam called \"Latin\""),
        (sheet(SHEET).with("bar", "Art=0"), "slots from 1"),
        (sheet(SHEET).with("seats", "1,200"), "--seats '1200'"),
        (sheet(SHEET).with("slots", 1001), "the limit is 1,000"),
    ] {
        let fault = input.load().unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn names_stay_text_in_a_sheet_and_on_a_page() {
    let timetable =
        load(&sheet("student,exam\ns1,=1+1\ns1,<script>\ns1,\"@a,b\"\n").with("spread", 0));
    let [csv, html] = ["csv", "html"]
        .map(|format| String::from_utf8(timetable.export(format).unwrap().bytes).unwrap());
    assert!(csv.contains("\n'=1+1,") && csv.contains("\n\"'@a,b\","), "{csv}");
    // The page has one script of its own.
    assert!(html.contains("&lt;script&gt;") && html.matches("<script").count() == 1);
}
