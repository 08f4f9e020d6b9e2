//! Exam timetables with dates, rooms and rules: their files, their repairs and what is handed out.

use crate::support::*;
use serde_json::{Value, json};

const SHEETS: &str = "enrolments.csv --periods periods.csv --rooms rooms.csv --exams exams.csv \
                      --extra-time extra-time.csv --rules rules.csv --preferences preferences.csv";
const STUDENTS: [&str; 6] = ["Ada", "Ben", "Cem", "Dee", "Eli", "Fay"];

fn starter() -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.run("timetable --starter .").code, 0);
    folder
}

fn solve(folder: &Folder, flags: &str) -> Run {
    folder.run(&format!("timetable {SHEETS} {flags}"))
}

#[test]
fn starter_files_never_replace_those_that_were_filled_in() {
    let folder = starter();
    folder.write("rooms.csv", "room,seats\nGym,90\n");
    assert_eq!(folder.run("timetable --starter .").code, 2);
    assert_eq!(folder.text("rooms.csv"), "room,seats\nGym,90\n");
}

#[test]
fn a_workbook_gives_the_same_timetable_as_its_sheets() {
    let folder = starter();
    folder.write("session.xlsx", include_bytes!("../../../../samples/session.xlsx"));
    let (book, sheets) =
        (folder.run("timetable session.xlsx --json").json(), solve(&folder, "--json").json());
    assert_eq!(book["status"], "solved");
    for key in ["solutions", "rooms", "penalty", "periods"] {
        assert_eq!(book[key], sheets[key], "{key}");
    }
}

#[test]
fn what_is_not_understood_is_refused_with_its_line() {
    for (name, text, cause) in [
        ("rules.csv", "exam,befor\nArt,Drama\n", "befor"),
        ("rules.csv", "exam,before\nArt,Dramma\n", "line 2"),
        ("rules.csv", "exam,barred\nArt,2027-06-01\n", "no period is at"),
        ("rooms.csv", "room,seats,unavalable\nHall,9,1\n", "unavalable"),
        ("periods.csv", "date,start,end\n05/06/2027,09:00,12:00\n", "--dates"),
        (
            "periods.csv",
            "date,start,end\n2027-05-10,09:00,12:00\n2027-05-10,11:00,13:00\n",
            "overlaps",
        ),
        ("preferences.csv", "preference,value\nback to bak,3\n", "back to bak"),
        ("extra-time.csv", "student,extra time\nZoe,25%\n", "Zoe"),
        ("exams.csv", "exam,minutes\nArt,60\n", "no duration"),
    ] {
        let folder = starter();
        folder.write(name, text);
        let run = solve(&folder, "");
        assert!(
            run.code == 2 && run.stderr.contains(name) && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn only_the_private_hand_outs_name_students_and_extra_time() {
    let folder = starter();
    folder.write("exams.csv", folder.text("exams.csv").replace("Drawing", "<b>Art; too</b>"));
    assert_eq!(solve(&folder, "--fix Art=3 -o out/ -o days.svg").code, 0);
    for name in [
        "out/public/timetable.html",
        "out/public/timetable.csv",
        "out/public/timetable.ics",
        "days.svg",
    ] {
        let text = folder.text(name);
        assert!(text.contains("Biology") && !text.contains("11:30"), "{name}");
        assert!(
            text.split(|it: char| !it.is_alphabetic()).all(|it| !STUDENTS.contains(&it)),
            "{name}"
        );
    }
    for name in [
        "out/public/timetable.html",
        "out/private/students.html",
        "out/private/rooms.html",
        "days.svg",
    ] {
        assert!(folder.text(name).contains("&lt;b&gt;Art"), "{name}");
    }
    // Ada has a quarter more than the 120 minutes of Art.
    let own = folder.text("out/private/calendars/student-Ada.ics");
    assert!(own.contains("DTSTART:20270511T090000\r\nDTEND:20270511T113000\r\n"), "{own}");
    assert!(own.contains("Art\\; too") && own.matches("BEGIN:VEVENT").count() == 4);
}

#[test]
fn check_lists_every_clash_with_its_students() {
    let folder = starter();
    assert_eq!(solve(&folder, "-o plan.csv").code, 0);
    assert_eq!(folder.run(&format!("check timetable {SHEETS} --answer plan.csv")).code, 0);
    folder.write(
        "hand.csv",
        "exam,slot\nArt,1\nBiology,1\nDrama,2\nFrench,2\nGerman,3\nMaths 1,4\nMaths 2,5\n",
    );
    let run = folder.run("check timetable enrolments.csv --answer hand.csv");
    let has =
        |words: [&str; 3]| run.stdout.lines().any(|line| words.iter().all(|it| line.contains(it)));
    assert!(
        run.code == 1 && has(["Art", "Biology", "Ada"]) && has(["Drama", "French", "Eli"]),
        "{}",
        run.stdout
    );
}

#[test]
fn a_published_end_or_share_of_seats_that_no_longer_holds_is_told() {
    let folder = starter();
    assert_eq!(solve(&folder, "-o plan.csv").code, 0);
    folder.write("exams.csv", folder.text("exams.csv").replace("Drama,,60", "Drama,,75"));
    folder.write("enrolments.csv", folder.text("enrolments.csv") + "Aaron,Maths 1\n");
    let marked = folder.run(&format!("check timetable {SHEETS} --answer plan.csv")).stdout;
    assert!(
        marked.contains("Drama ends at") && marked.contains("6 seats for 7 students"),
        "{marked}"
    );
    let repaired = solve(&folder, "--from plan.csv --bar Art=10.05.2027").stdout;
    assert!(
        repaired.contains("Drama now ends at") && repaired.contains("Maths 1 are shared"),
        "{repaired}"
    );
}

#[test]
fn rules_that_conflict_are_named() {
    let folder = starter();
    folder.write("rules.csv", "exam,before,fixed\nArt,Drama,\nDrama,,1\nFrench,Biology,\n");
    let run = solve(&folder, "");
    assert!(
        run.code == 1 && run.stdout.contains("Art") && run.stdout.contains("Drama"),
        "{}",
        run.stdout
    );
    assert!(!run.stdout.contains("French"), "{}", run.stdout);
}

#[test]
fn a_conflict_gives_the_seats_of_a_room_with_or_without_a_name() {
    let folder = Folder::with(&[
        ("exams.csv", "student,exam\na,V\nb,V\nc,W\nd,W\ne,X\nf,X\ng,Y\nh,Y\ni,Z\nj,Z\n"),
        ("periods.csv", "date,start,end\n2027-05-10,09:00,11:00\n2027-05-11,09:00,11:00\n"),
        ("rooms.csv", "room,seats\nHall,5\n"),
    ]);
    for (flag, seats) in [("--seats 5", "5"), ("--rooms rooms.csv", "5 in Hall")] {
        let run = folder.run(&format!("timetable exams.csv --periods periods.csv {flag}"));
        let cause =
            format!("the seats are {seats}, and the students are 2 for V, 2 for W, 2 for X");
        assert!(run.stdout.contains(&cause), "{}", run.stdout);
    }
}

#[test]
fn an_instance_of_the_competition_gets_its_penalty() {
    let instance = "[Exams:3]\n60, 1, 2\n90, 2, 3\n30, 4\n[Periods:2]\n15:04:2005, 09:30:00, 90, 0\n\
                    15:04:2005, 14:00:00, 60, 40\n[Rooms:1]\n3, 100\n[PeriodHardConstraints]\n\
                    2, EXAM_COINCIDENCE, 1\n[RoomHardConstraints]\n[InstitutionalWeightings]\nTWOINAROW, 7\n\
                    TWOINADAY, 5\nPERIODSPREAD, 3\nNONMIXEDDURATIONS,10\nFRONTLOAD,2,1,5000\n";
    let folder = Folder::with(&[("tiny.exam", instance)]);
    let result = folder.run("timetable tiny.exam -o tiny.sln --json").json();
    assert_eq!(folder.text("tiny.sln"), "1, 0\n0, 0\n0, 0\n");
    // Two in a row, spread, mixed durations, a large exam late, the period, and the room three times.
    assert_eq!(result["penalty"], 7 + 1 + 10 + 5000 + 40 + 300);
}

const EXAMS: usize = 5;
const MINUTES: [usize; 4] = [120, 90, 120, 60];

/// A small session, which says for itself which timetables it allows.
struct Session {
    students: Vec<[usize; 2]>,
    seats: [usize; 2],
    minutes: [usize; EXAMS],
    own_room: [bool; EXAMS],
    barred: (usize, usize),
    /// An exam, another, and the column of their rule.
    rules: Vec<[usize; 3]>,
}

impl Session {
    fn random(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut other = |exam: usize| (exam + random.usize(1..EXAMS)) % EXAMS;
        let students = (0..EXAMS).map(|exam| [exam, other(exam)]).collect();
        let pairs = [0, 1].map(|exam| [exam, other(exam)]);
        Self {
            students,
            seats: [random.usize(1..4), random.usize(2..5)],
            minutes: [0; EXAMS].map(|_| 30 * random.usize(1..5)),
            own_room: [0; EXAMS].map(|_| random.usize(..4) == 0),
            barred: (random.usize(..EXAMS), random.usize(..4)),
            rules: pairs.map(|[one, other]| [one, other, random.usize(..3)]).into(),
        }
    }

    fn files(&self) -> Folder {
        let rows = |head: &str, rows: Vec<String>| format!("{head}\n{}\n", rows.join("\n"));
        let students =
            self.students.iter().enumerate().map(|(id, [a, b])| format!("s{id},E{a},E{b}"));
        let periods = MINUTES
            .iter()
            .enumerate()
            .map(|(at, it)| format!("2027-05-1{},1{}:00,{it}", at / 2, at % 2 * 4));
        let rules =
            (self.rules.iter().map(|&[a, b, rule]| format!("E{a},,,{}E{b}", ",".repeat(rule))))
                .chain((0..EXAMS).filter(|&it| self.own_room[it]).map(|it| format!("E{it},yes")))
                .chain([format!("E{},,{}", self.barred.0, self.barred.1 + 1)]);
        Folder::with(&[
            ("enrolments.csv", rows("student,exam 1,exam 2", students.collect())),
            ("periods.csv", rows("date,start,minutes", periods.collect())),
            ("rooms.csv", format!("room,seats\nA,{}\nB,{}\n", self.seats[0], self.seats[1])),
            (
                "exams.csv",
                rows(
                    "exam,minutes",
                    (0..EXAMS).map(|it| format!("E{it},{}", self.minutes[it])).collect(),
                ),
            ),
            ("extra-time.csv", "student,extra time\ns0,25%\n".into()),
            (
                "rules.csv",
                rows("exam,own room,barred,before,same time,not same time", rules.collect()),
            ),
            ("preferences.csv", "preference,value\nspread,2\n".into()),
        ])
    }

    /// Each room goes to one exam that needs its own, or else to all the others.
    fn can_seat(&self, exams: &[usize]) -> bool {
        let user = |exam: usize| if self.own_room[exam] { exam } else { EXAMS };
        let size = |exam: &usize| self.students.iter().filter(|it| it.contains(exam)).count();
        let fits = |users: [usize; 2]| {
            (0..=EXAMS).all(|who| {
                let seats: usize =
                    (0..2).filter(|&it| users[it] == who).map(|it| self.seats[it]).sum();
                exams.iter().filter(|&&it| user(it) == who).map(size).sum::<usize>() <= seats
            })
        };
        (0..=EXAMS).any(|first| (0..=EXAMS).any(|second| fits([first, second])))
    }

    fn allows(&self, periods: &[usize]) -> bool {
        let quarters =
            |exam: usize| self.minutes[exam] * (4 + usize::from(self.students[0].contains(&exam)));
        self.students.iter().all(|&[a, b]| periods[a] != periods[b])
            && (0..EXAMS).all(|it| quarters(it) <= 4 * MINUTES[periods[it]])
            && periods[self.barred.0] != self.barred.1
            && self.rules.iter().all(|&[a, b, rule]| {
                [periods[a] < periods[b], periods[a] == periods[b], periods[a] != periods[b]][rule]
            })
            && (0..4).all(|period| {
                self.can_seat(&Vec::from_iter((0..EXAMS).filter(|&it| periods[it] == period)))
            })
    }
}

fn periods_of(result: &Value) -> Vec<usize> {
    let slot = |exam| result["solutions"][0][format!("E{exam}")].as_u64().unwrap();
    (0..EXAMS).map(|exam| slot(exam) as usize - 1).collect()
}

#[test]
fn timetables_counts_and_repairs_agree_with_trying_everything() {
    let mut solved = 0;
    for seed in 0..60 {
        let session = Session::random(seed);
        let all = (0..1 << (2 * EXAMS))
            .map(|code| Vec::from_iter((0..EXAMS).map(|it| code >> (2 * it) & 3)));
        let (allowed, folder) =
            (Vec::from_iter(all.filter(|it| session.allows(it))), session.files());
        let run = solve(&folder, "--json");
        assert_eq!(run.code, i32::from(allowed.is_empty()), "seed {seed}: {}", run.stderr);
        if allowed.is_empty() {
            continue;
        }
        solved += 1;
        assert!(allowed.contains(&periods_of(&run.json())), "seed {seed}");
        assert_eq!(
            solve(&folder, "--count --json").json()["count"],
            json!(allowed.len().to_string()),
            "seed {seed}"
        );

        let old = Vec::from_iter((0..EXAMS).map(|it| (it * it + seed as usize) % 4));
        let rows = String::from_iter(
            old.iter().enumerate().map(|(exam, it)| format!("E{exam},{}\n", it + 1)),
        );
        folder.write("old.csv", format!("exam,slot\n{rows}"));
        let moves = |new: &Vec<usize>| new.iter().zip(&old).filter(|(a, b)| a != b).count();
        let repair = solve(&folder, "--from old.csv --json").json();
        let new = periods_of(&repair);
        assert!(allowed.contains(&new), "seed {seed}");
        assert_eq!(Some(moves(&new)), allowed.iter().map(moves).min(), "seed {seed}");
        assert_eq!(repair["moved"].as_array().unwrap().len(), moves(&new), "seed {seed}");
    }
    assert!((10..50).contains(&solved), "{solved}");
}
