//! Sheets of enrolments, as registrars, exam boards and forms write them.

use crate::timetable::sheet;
use crate::*;
use lopper_model::input::NEXT_FILE;

/// A sheet, with flags such as `split=none&blank=skip`.
fn flagged(text: &str, flags: &str) -> Input {
    let pairs = flags.split('&').filter_map(|flag| flag.split_once('='));
    pairs.fold(sheet(text), |input, (field, value)| input.with(field, value))
}

#[track_caller]
fn essentials(input: &Input) -> Input {
    load(input).essentials()
}

/// Each student's exams, as in `Art,Bio|Bio`.
#[track_caller]
fn enrolments(input: &Input) -> String {
    let kept = essentials(input);
    joined(kept.get(TEXT).lines().skip(1).map(|line| line.split_once(',').unwrap().1), "|")
}

fn warnings(input: &Input) -> String {
    input.load().unwrap().warnings.join("\n")
}

/// Ada sits Art and Bio, Ben sits Bio and Chem, and Cem sits Chem.
const THREE: &str = "Art,Bio|Bio,Chem|Chem";

#[test]
fn every_layout_gives_the_same_enrolments() {
    for text in [
        "ID,Name,Course\n1,A,Art\n2,A,Bio\n3,B,Bio\n4,B,Chem\n5,C,Chem\n6,A,Art\n7,A,Bio\n8,B,Bio",
        "student, exam\n\"Li, A\", Art\n\"Li, A\", \"Bio\"\nb, Bio\nb, Chem\nc, \"Chem\"",
        "ID,Name,Class,Subject name\n7,A,9A,Art\n7,A,9A,Bio\n8,B,9B,Bio\n8,B,9B,Chem\n9,A,9A,Chem",
        "First name,Last name,Module\nA,Li,Art\nA,Li,Bio\nB,Li,Bio\nB,Li,Chem\nA,Wu,Chem",
        "Centre No,Candidate No,Subject\n1,1,Art\n1,1,Bio\n2,1,Bio\n2,1,Chem\n2,2,Chem",
        "Student,Course,Module\na,BA,Art\na,BA,Bio\nb,BSc,Bio\nb,BSc,Chem\nc,BA,Chem",
        "Exam Number,Name,Subject\n101,a,Art\n101,a,Bio\n102,b,Bio\n102,b,Chem\n103,c,Chem",
        "Student ID,Course,Section,Units\na,Art,1,3\na,Bio,1,4\nb,Bio,2,2\nb,Chem,1,3\nc,Chem,2,3",
        "Student;Exam\n1,001;Art\n1,001;Bio\n1,002;Bio\n1,002;Chem\n2,001;Chem",
        "Name,Art,Bio,Chem\nA,1.00,1,0\nB,0.00,1,1\nC,0.00,0,1",
        "Matrikelnummer;Prüfung\n1;Art\n1;Bio\n2;Bio\n2;Chem\n3;Chem",
        "Student ID   Course code\nA Li         Art\nA Li         Bio\nB   Bio\nB   Chem\nC   Chem",
        "student,exam\n# a, b\na,Art # resit\na,Bio\nb,Bio\nSTUDENT,EXAM\nb,Chem\nNan,Chem",
        "student,exam 1,exam 2,exam 3\na,Art,Bio,N/A\nb,Bio,-,Chem\nc,TBD,0,Chem",
        "Name,Class,Subject,Subject\na,9A,Art,Bio\nb,9A,Bio,Chem\nc,9B,Chem,",
        "Pupil,Core subject,Option A\na,Art,Bio\nb,Bio,Chem\nc,Chem,none",
        "Pupil,Subject 1 code,Subject 1 name,Subject 2 code,Subject 2 name\na,Art,A,Bio,B\nb,Bio,B,Chem,C\nc,Chem,C",
        "Timestamp,Email Address,Which exams will you sit?\n1,a@x,\"Art, Bio\"\n2,b@x,Bio;Chem;\n3,c@x,Chem",
        "student,courses\na,\"['Art', 'Bio']\"\nb,\"Bio\nChem\"\nc,['Chem']",
        "Student: Exams\nAda: Art, Bio\nBen: Bio, Chem\nCem: Chem",
        "Course,Students\nArt,s1\nBio,\"s1, s2\"\nChem,s2,s3",
        "Course,Student IDs\nArt,11\nBio,11 12\nChem,12 13",
        "Course,Students\nArt,\"Li, A\"\nBio,\"Li, A; Li, B\"\nChem,\"Li, B; Wu, A\"",
        "Course,Student 1,Student 2\nArt,a\nBio,a,b\nChem,b,c",
        "Student,Name,Year,Art,Bio,Chem,Total\n1,A,1,1,1,0,2\n2,B,1,0,1,1,2\n3,C,1,0,0,1,1\nTotal,,,1,2,2",
        "Name,Class,Art,Bio,Chem\nA,9A,x,X\nB,9A,,x,x\nC,9B,,,x",
        "Name,Art,Bio,Chem\nA,TRUE,TRUE,FALSE\nB,FALSE,TRUE,TRUE\nC,FALSE,FALSE,TRUE",
        "Name,Art,Bio,Chem\nA,Art,Bio\nB,,Bio,Chem\nC,,,Chem",
        "Exam,Ada,Ben,Cem\nArt,✓\nBio,✓,✓\nChem,,✓,✓",
        "[{\"student\": 1, \"exam\": \"Art\"}, {\"student\": 1, \"exam\": \"Bio\"},\n{\"student\": 2, \"exam\": \"Bio\"}, {\"student\": 2, \"exam\": \"Chem\"}, {\"student\": 3, \"exam\": \"Chem\"}]",
    ] {
        assert_eq!(enrolments(&sheet(text)), THREE, "{text}");
    }
}

#[test]
fn an_exam_may_be_named_in_two_columns() {
    for (text, expected) in [
        (
            "Candidate Number,Subject,Paper\n1,Art,1\n1,Art,2\n1,Bio,1\n2,Bio,1",
            "Art 1,Art 2,Bio 1|Bio 1",
        ),
        ("Student,Subject,Paper\na,Art,Paper 1\na,Art,Oral\na,Bio,", "Art Oral,Art Paper 1,Bio"),
        ("Student,Subject,Papers\na,Art,\"1, 2\"\na,Bio,1", "Art 1,Art 2,Bio 1"),
        ("Student,Subject,Paper code\na,Art,8201/1\na,Art,8201/2", "8201/1,8201/2"),
        (
            "Student,Course,Exam\na,Art,Midterm\na,Art,Final\na,Bio,Final",
            "Art Final,Art Midterm,Bio Final",
        ),
        ("Student,Course,Exam code\na,M1,CALC\nb,M2,CALC\nb,A1,ART", "ART,CALC|CALC"),
        (
            "Term Code,Class Code,Subject Code,Course Number,Section Number,Banner ID\n\
             1,FR,MATH,101,01,B1\n1,FR,CHEM,101,01,B1\n1,FR,MATH,101,02,B2",
            "CHEM 101,MATH 101|MATH 101",
        ),
        (
            "EMPLID,Subject,Catalog Nbr,Class Nbr\n1,MA,101,4001\n1,MA,102,4002\n2,MA,101,4003",
            "MA 101|MA 101,MA 102",
        ),
        ("Student,Dept,Course No\na,MA,101\na,CS,101", "CS 101,MA 101"),
        ("Student,Subject,Number\na,MA,101\na,MA,102", "MA 101,MA 102"),
        ("Student,Subject 1,Paper 1,Subject 2,Paper 2\na,Art,1,Bio,1", "Art 1,Bio 1"),
        ("Student,Course code,Course title\na,M1,Maths\nb,M1,Mathematics\nb,M2,Maths", "M1|M1,M2"),
        ("student,exam 1,exam 2\na,101,102.0\nb,102,", "101,102.0|102.0"),
        (
            "student,exam\na,\"Art, Craft & Design\"\na,\"The \"\"Odyssey\"\"\"",
            "\"Art, Craft & Design\",\"'The \"\"Odyssey\"\"\"",
        ),
    ] {
        assert_eq!(enrolments(&sheet(text)), expected.replace("\"'", "\""), "{text}");
    }
}

#[test]
fn a_sheet_with_two_readings_names_the_flag_that_picks_one() {
    let pairs = "Ada,Art\nAda,Bio\nBen,Bio\nBen,Chem\nCem,Chem";
    for (text, flags) in [
        (pairs, "student-column=1"),
        (
            "ID,Name,Course\n1,Ada,Art\n2,Ada,Bio\n3,Ben,Bio\n4,Ben,Chem\n5,Cem,Chem",
            "student-column=Name",
        ),
        (
            "Student,Class,Lesson\na,9A,Art\na,9A,Bio\nb,9B,Bio\nb,9B,Chem\nc,9A,Chem",
            "exam-column=3",
        ),
        ("Name,Boarder,Art,Bio,Chem\na,Y,1,1,0\nb,N,0,1,1\nc,Y,0,0,1", "exam-column=3-5"),
        ("Name,Art,Bio,Chem\na,1,1\nb,,1,R\nc,,,R", "marks=*"),
        ("Student,Exam,Grade\na,Art\na,Bio\na,Chem,W\nb,Bio\nb,Chem\nc,Chem", "where=Grade!=W"),
        ("Art,1001\nBio,1001\nBio,1002\nChem,1002\nChem,1003", "exam-column=1"),
        ("Cem,Chem\nAda,Art,Bio\nBen,Bio,Chem", "student-column=1&exam-column=2-&headings=none"),
        ("Ada: Art, Bio\nBen: Bio, Chem\nCem: Chem", "split=,&student-column=1&headings=none"),
        (&format!("Wer,Was\n{pairs}"), "student-column=1&headings=1"),
        ("Art,Bio,Chem\na,a,b\n,b,c", "exam-column=headings"),
        (",Art,Bio,Chem\na,1,1,0\nb,0,1,1\nc,0,0,1", "student-column=1"),
        (",a,b,c\nArt,1,0,0\nBio,1,1,0\nChem,0,1,1", "exam-column=1"),
        ("Exam 1,Exam 2\nArt,Bio\nBio,Chem\nChem", "student-column=none"),
        ("Student,Exam\na,\"Art, Bio\"\nb,\"Bio, Chem\"\nc,Chem", "split=,"),
        ("Student,Exam\na,Art,Bio\nb,Bio,Chem\nc,Chem", "split=,"),
        ("Student,Exams\na,Art Bio\nb,Bio Chem\nc,Chem", "split=space"),
        ("Student,Exams\na,Art and Bio\nb,Bio and Chem\nc,Chem", "split=and"),
        ("Student,Exam\na,Art\n,Bio\nb,Bio\n,Chem\nc,Chem", "blank=above"),
        ("Course,Student\nArt,a\nBio,a\n,b\nChem,b\n,c", "blank=above"),
        ("Course,Student\nArt\n,a\nBio\n,a\n,b\nChem\n,b\n,c", "blank=above"),
        ("Student,Exam\na,Art\na,Bio\n,Drama\nb,Bio\nb,Chem\nc,Chem", "blank=skip"),
        (
            "Student,Exam,Status\na,Art,E\na,Bio,R\na,Chem,D\nb,Bio,E\nb,Chem,E\nc,Chem,E",
            "where=Status=e,r",
        ),
        (
            "Student,Exam,Notes\na,Art\na,Bio\na,Chem,Dropped\nb,Bio\nb,Chem\nc,Chem",
            "where=Notes!=dropped",
        ),
        (
            "Student,Exam,Term\na,Art,2\na,Bio,2\na,Chem,1\nb,Bio,2\nb,Chem,2\nc,Chem,2",
            "where=Term=2",
        ),
        ("Name,Art,Bio,Chem\na,✓,✓,x\nb,x,✓,✓\nc,,,✓", "marks=✓"),
        ("Name,Art,Bio,Chem\na,1,R,W\nb,,1,1\nc,,,1", "marks=1,R"),
        (
            "Name,Class,Arts,Science\na,9A,Art,Bio\nb,9A,Bio,Chem\nc,9B,Chem",
            "exam-column=Arts,Science",
        ),
        (
            "Roll No,Name,Subject\n1,Ada,Art\n1,Ada,Bio\n1,Ben,Bio\n1,Ben,Chem\n2,Cem,Chem",
            "student-column=Roll No+Name",
        ),
        (
            "Registration ID,Name,Exam\nR7,a,Art\nR8,a,Bio\nR9,b,Bio\nS1,b,Chem\nS2,c,Chem",
            "student-column=Name",
        ),
        (
            "Student,Subject,Level\na,Art,HL\na,Bio,HL\nb,Bio,SL\nb,Chem,SL\nc,Chem,SL",
            "exam-column=Subject",
        ),
        (
            "Student,Course,Module\na,BA,Art\na,MA,Bio\nb,BA,Bio\nb,BA,Chem\nc,MA,Chem",
            "exam-column=Module",
        ),
        ("z,Chem\nstudent,exam\na,Art\na,Bio\nb,Bio\nb,Chem\nc,Chem", "headings=2"),
    ] {
        let fault = sheet(text).load().map(drop).expect_err(text).to_string();
        let mut names = flags.split('&').map(|flag| flag.split_once('=').unwrap().0);
        assert!(names.any(|name| fault.contains(&format!("--{name}"))), "{text}\n{fault}");
        assert_eq!(enrolments(&flagged(text, flags)), THREE, "{text}");
    }
    let fault = flagged("Wer,Was\nAda,Art\nBen,Bio", "student-column=1").load().unwrap_err();
    assert!(fault.to_string().contains("--headings none"), "{fault}");
}

#[test]
fn a_row_that_is_left_out_gets_a_warning() {
    let rows = "a,Art\na,Bio\nb,Bio\nb,Chem\nc,Chem";
    let with = |heading, usual: &str, last| {
        format!(
            "student,exam,{heading}\n{}\n{last}",
            joined(rows.lines().map(|it| format!("{it},{usual}")), "\n")
        )
    };
    for text in [
        with("Status", "Enrolled", "a,Chem,Dropped"),
        with("Enrolment status", "", "a,Chem,Not registered"),
        with("role", "student", "Dr Who,Art,teacher"),
        with("Drop date", "", "a,Chem,2024-03-01"),
        with("Withdrawn", "N", "a,Chem,Y"),
        with("Dropped", "", "a,Chem,Dropped"),
        with("Action", "Add", "a,Chem,Drop"),
        with("Enrolment", "Enrolled", "a,Chem,Dropped"),
        with("Attendance status", "Active", "a,Chem,Withdrawn late"),
        with("Enrolled", "1", "a,Chem,0"),
        with("Room", "1", "d,N/A,1"),
        with("Room", "1", "Total,5"),
        with("Room", "1", "Printed on 3 May, page 1"),
        with("Room", "1", "End of report"),
    ] {
        assert_eq!(enrolments(&sheet(&text)), THREE, "{text}");
        assert!(warnings(&sheet(&text)).starts_with("line 7 is left out"), "{text}");
    }
    assert_eq!(
        warnings(&sheet(&format!("Summer exams\n\n{}", with("Status", "Active", "# end")))),
        ""
    );
    assert!(warnings(&sheet("student,exam\na,MA 101\nb,ma101")).contains("\"ma101\" is read as"));
}

#[test]
fn a_name_that_was_damaged_is_refused() {
    let two = |first: &str, second: &str| format!("{first}{NEXT_FILE}{second}");
    for (text, cause) in [
        (
            "student,exam\nM\u{fffd}ller,Art",
            "line 2: \"M\u{fffd}ller\" cannot be decoded; name the file's encoding with --encoding",
        ),
        ("student,Art,Fran\u{fffd}ais\na,1,1", "line 1: \"Fran\u{fffd}ais\" cannot be decoded"),
        ("student,exam\n1.23457E+11,Art", "line 2: a spreadsheet has put"),
        ("student,exam,notes\na,Art,\"late\nb,Art,\na,Bio,\"ill\"", "line 2: a quote"),
        ("student,exam\na,Art\n\",Bio\n\",Chem", "line 3: a quote"),
        ("student,exam\na,Art\nexam,student\nBio,a", "line 3: the headings come again"),
        ("exam,slot,students\nArt,1,25\nBio,2,25", "seems to count the students"),
        (
            &two("Student ID,Exam\n1,Art", "Name,Exam\nAda,Bio"),
            "file 2: line 1: this sheet knows the students by name",
        ),
    ] {
        let fault = sheet(text).load().map(drop).expect_err(text).to_string();
        assert!(fault.contains(cause), "{fault}");
    }
    assert_eq!(
        enrolments(&sheet("# caf\u{fffd}\nStudent ID,Name,Exam\n1,M\u{fffd}ller,Art")),
        "Art"
    );
}

#[test]
fn the_reading_names_the_columns() {
    let how = |input: Input| input.load().unwrap().how;
    let text = "Student ID,Name,Course\n1,a,Art\n1,a,Bio\n2,b,Art\n3,c,Art";
    assert_eq!(how(sheet(text)), "3 students and 2 exams, from the columns Student ID and Course");
    assert_eq!(
        how(sheet("Exam,Ada,Ben\nArt,x,x").with("rules", "exam,fixed\nArt,1")),
        "2 students and 1 exam, from the column Exam and a column of marks for each student, and 1 rule"
    );
}

#[test]
fn a_sheet_of_rules_is_read_by_its_headings() {
    let exams = sheet("Student,Subject,Paper\na,Art,1\na,Art,2");
    let rules = |text: &str| exams.clone().with("rules", text);
    for text in [
        "Exam,Fixed slot,Slots barred,Notes\nArt 1,2 to 3,-,ask Ada\nArt 2,,1 or 4",
        "Subject;Paper;Slot;Not in;Notes\nArt;1;2,3;;12\nArt;2;N/A;4,1;14",
    ] {
        assert_eq!(
            essentials(&rules(text)).get("rules"),
            "fixed,barred,exam\n2 3,,Art 1\n,1 4,Art 2\n"
        );
    }
    for (text, cause) in [
        ("exam,fixed,barrd\nArt 1,,2", "line 1: the column \"barrd\""),
        ("exam,fixed,not before\nArt 1,,2", "line 1: the column \"not before\""),
        ("exam,slot\nArt 1,1\nArt 1,2", "line 3: this exam is already fixed"),
        ("exam,slot\nArt \u{fffd},1", "--encoding"),
    ] {
        let fault = rules(text).load().map(drop).expect_err(text).to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_toronto_file_loses_no_student_and_gains_no_exam() {
    let stu = |text: &str| Input::of("timetable").with("students", text);
    assert_eq!(enrolments(&stu("Summer term\n1 2\n2 3\n03")), "1,2|2,3|3");
    assert_eq!(enrolments(&stu("CS1 2\n2 3\n3")), "2,3|2,CS1|3");
    assert_eq!(enrolments(&stu("Art Bio\nBio Chem\nChem")), THREE);
    let pairs = stu("s1 0001\ns1 0002\ns2 0002");
    assert_eq!(enrolments(&pairs.clone().with("student-column", 1)), "0001,0002|0002");
    for (input, cause) in [
        (pairs, "--student-column"),
        (sheet("901 1 2\n902 2\n903 1 3"), "--student-column"),
        (stu("1 2\n2 3\n3\nEOF"), "line 4"),
        (stu("1 2").with("split", ","), "--split is for a sheet"),
    ] {
        let fault = input.load().map(drop).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

/// A timetable and its cost, and the tree of the plain search.
fn outcome(input: &Input) -> String {
    let report = timetable::plan(input, &Request::new(Want::First), 0.001);
    let options = lopper_view::Options { node_limit: Some(100), ..Default::default() };
    let tree = plain(&load(input)).record(&options).unwrap();
    let nodes = tree.nodes.iter().map(|node| format!("{} {:?}", node.label, node.reason));
    format!("{:?} {}", (&report.slots, report.proximity()), joined(nodes, "\n"))
}

#[test]
fn the_essentials_have_the_same_search_and_no_student() {
    let private = "Lovelace's class\nStudent ID,Email,Course,Notes\nLovelace,ada@x,\"Art, old\",ill\n\
                   Lovelace,ada@x,Bio\nBabbage,cb@x,Bio\nBabbage,cb@x,=1+1";
    let toronto = Input::of("timetable").with("courses", "# Lovelace\n01 1\nNA 2\n'NA 1\n- 1\n9 0");
    for input in [
        flagged(private, "where=Email!=ada@y&seats=1,000&bar=Bio=1&slots=4&seed=7")
            .with("rules", "exam,fixed,notes\n\"Art, old\",2-3,for Lovelace"),
        flagged(private, "fix=Bio=1;Bio=2"),
        toronto.with("students", "1 NA\nNA 'NA -").with("bar", "1=1"),
    ] {
        let kept = essentials(&input);
        let text = format!("{kept:?}");
        assert!(!["Lovelace", "Babbage", "@", "ill"].iter().any(|it| text.contains(it)), "{text}");
        assert_eq!((outcome(&kept), &essentials(&kept)), (outcome(&input), &kept));
    }
}

/// The same students, in a layout and a dialect that are picked at random.
fn written(random: &mut Rng, exams: &[&str], students: &[Vec<usize>]) -> String {
    let id = |student: usize| format!("s{student}");
    let names = |own: &[usize]| Vec::from_iter(own.iter().map(|&exam| exams[exam].to_string()));
    let row = |first: String, rest: Vec<String>| [vec![first], rest].concat();
    let each = || students.iter().enumerate();
    let (headings, mut rows): (Vec<String>, Vec<Vec<String>>) = match random.u8(..5) {
        0 => (
            vec!["Course Code".into(), "Notes".into(), "Student ID".into()],
            each()
                .flat_map(|(at, own)| {
                    names(own).into_iter().map(move |it| vec![it, "a; b, c".into(), id(at)])
                })
                .collect(),
        ),
        1 => (
            row("Pupil".into(), (1..=3).map(|number| format!("Exam {number}")).collect()),
            each().map(|(at, own)| row(id(at), names(own))).collect(),
        ),
        2 => (
            vec!["student".into(), "subjects".into()],
            each().map(|(at, own)| vec![id(at), names(own).join(", ")]).collect(),
        ),
        3 => {
            let sitters =
                |exam| joined(each().filter(|it| it.1.contains(&exam)).map(|it| id(it.0)), ";");
            let rows = (0..exams.len()).map(|exam| vec![exams[exam].into(), sitters(exam)]);
            (vec!["Module".into(), "Candidates".into()], rows.collect())
        }
        _ => {
            let marks = *random.choice(&[["0", "1"], ["", "x"], ["No", "Yes"]]).unwrap();
            let marked = |own: &[usize]| {
                Vec::from_iter(
                    (0..exams.len()).map(|it| marks[usize::from(own.contains(&it))].into()),
                )
            };
            (
                row("Name".into(), exams.iter().map(|&it| it.into()).collect()),
                each().map(|(at, own)| row(id(at), marked(own))).collect(),
            )
        }
    };
    random.shuffle(&mut rows);
    let (separator, end) = (
        *random.choice(&[",", ";", "\t"]).unwrap(),
        *random.choice(&["\n", "\r\n", "\r", "\n\n"]).unwrap(),
    );
    let line = |row: &Vec<String>| joined(row.iter().map(|cell| format!("\"{cell}\"")), separator);
    let start = *random
        .choice(&["", "\u{feff}", "Entries for June\n", "# by exam, then student\n"])
        .unwrap();
    format!("{start}{}", joined([&headings].into_iter().chain(&rows).map(line), end))
}

#[test]
fn a_sheet_reads_the_same_however_it_is_written_and_damage_never_panics() {
    let exams = ["Art", "Fine Dining", "Latin", "Économie", "C#"];
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let student = |random: &mut Rng| {
            let count = random.usize(1..=3);
            random.choose_multiple(0..exams.len(), count)
        };
        let mut students = Vec::from_iter((0..random.usize(3..9)).map(|_| student(random)));
        students.push(vec![0, 1]);
        let pairs = students
            .iter()
            .enumerate()
            .flat_map(|(at, own)| own.iter().map(move |&exam| format!("p{at},{}\n", exams[exam])));
        let (clean, text) =
            (format!("student,exam\n{}", joined(pairs, "")), written(random, &exams, &students));
        assert_eq!(enrolments(&sheet(&text)), enrolments(&sheet(&clean)), "{text}");

        let mut damaged: Vec<char> = text.chars().collect();
        for _ in 0..random.usize(1..6) {
            let (at, noise) = (
                random.usize(..damaged.len()),
                "\",;\n #1x[(-é\u{fffd}".chars().collect::<Vec<_>>(),
            );
            let length = random.usize(..3).min(damaged.len() - at - 1);
            damaged.splice(at..at + length, random.choice(noise));
        }
        let flags = [
            "",
            "",
            "student-column=1",
            "exam-column=2-&student-column=none",
            "marks=*",
            "blank=above",
            "split=space",
        ];
        let input = flagged(&String::from_iter(damaged), random.choice(flags).unwrap());
        if let Ok(instance) = input.load() {
            let kept = instance.essentials();
            assert_eq!(essentials(&kept), kept, "{input:?}");
        }
    }
}

#[test]
fn what_is_no_student_or_exam_is_not_read_as_one() {
    for text in [
        "ID,Course,Drop date\n1,Art,0000-00-00\n1,Bio,9999-12-31\n2,Bio,01/01/1900\n2,Chem,0000-00-00\n3,Chem,19000101\n3,Art,2026-03-01",
        "Name,Course\nO’Neil,Art\nO'Neil,Bio\nBen Li,Bio\n\"Li, Ben\",Chem\n'None,Chem\nPrepared by,J Smith",
        "Student,Art,Bio,Chem,Dyslexia,Wheelchair\na,x,x,,x,\nb,,x,x,,x\nc,,,x",
        "Student,Art,Bio,Chem\nDuration (h),1,1,1\na,1,1,0\nb,0,1,1\nNo,0,0,1\nNumber sitting,1,2,2",
        "Student,Exam 1,Exam 2,Advisor,Resit\na,Art,Bio,Li,yes\nb,Bio,Chem,Wu,no\nc,Chem,,Wu,no",
        "Course: Art\nTeacher: Li\nID,Name\n1,A\n\nCourse: Bio\nTeacher: Wu\nID,Name\n1,A\n2,B\n\nCourse: Chem\nID,Name\n2,B\n3,C",
    ] {
        assert_eq!(enrolments(&sheet(text)), THREE, "{text}");
    }
    let sections = "Student,Course,Section\na,MA101-01,01\na,BI101-01,1\nb,MA101-02,02";
    assert_eq!(enrolments(&sheet(sections)), "BI101,MA101|MA101");
}

#[test]
fn a_refusal_offers_a_flag_that_works() {
    let joined = |other| format!("Student ID,Name,Course\n1,Ada,Art\n2,Ben,Art{NEXT_FILE}{other}");
    for (text, flag, expected) in [
        ("Student,Exam 1,Exam 2,Resit\na,Art,Bio,Chem", "exam-column 2,3,4", "Art,Bio,Chem"),
        ("Student,Subject,Second Subject,Extra\na,Art,Bio,Chem", "exam-column 2,3", "Art,Bio"),
        ("Student,Core,Option A,Option B,Language\na,P,Q,R,S", "exam-column 3,4,2,5", "P,Q,R,S"),
        (&joined("Candidate No,Name,Course\n51,Ada,Bio"), "student-column 'Name'", "Art|Art,Bio"),
        (&joined("Student ID,Name,Course\nS1,Ada,Bio"), "student-column 'Name'", "Art|Art,Bio"),
        (&joined("Name,Course\nAda,Bio\nCem,Bio"), "student-column 'Name'", "Art|Art,Bio|Bio"),
        ("Course,Roll Nos\nArt,1001-1005\nBio,1003-1008", "split none", "Art|Bio"),
        ("Course,Students\nArt,All\nBio,\"s1, s2\"", "split ','", "Art|Bio|Bio"),
        ("Student,Exams\na,All", "split none", "All"),
        ("Student,Exams\na,\"MA 101, 102\"", "split ','", "102,MA 101"),
        ("Student,Exams\na,Art,a@x.org", "exam-column Exams", "a@x.org,Art"),
    ] {
        let fault = sheet(text).load().map(drop).expect_err(text).to_string();
        assert!(fault.contains(&format!("--{flag}")), "{text}\n{fault}");
        let input = flagged(text, &flag.replacen(' ', "=", 1).replace('\'', ""));
        assert_eq!(enrolments(&input), expected, "{text}");
        assert_eq!(enrolments(&essentials(&input)), expected, "{text}");
    }
    let days = sheet("Student,Exams\na,Art,Bio").with("rules", "exam,day,slot\nArt,1,1\nBio,2,1");
    let blocks = sheet("Art\nID,Name\n1,Ada\n2,Ben\nBio\nID,Name\n1,Ada");
    for (input, cause) in [(days, "is not understood"), (blocks, "such as Course: Art")] {
        let fault = input.load().map(drop).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}
