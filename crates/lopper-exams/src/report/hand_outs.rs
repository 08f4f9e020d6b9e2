//! The folder of all that is handed out. Only its `private` part names students.

use super::summary::HARDSHIPS;
use super::{Report, marked};
use lopper_model::escape::{spreadsheet, xml};
use lopper_model::text::{counted, joined};
use lopper_problems::timetable::{csv, page};
use std::collections::HashSet;

/// An exam as one student, or everybody, is to hear of it.
pub struct Sitting {
    pub exam: usize,
    pub minutes: u32,
    pub room: String,
}

fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        format!(
            "<tr>{}</tr>\n",
            String::from_iter(cells.iter().map(|it| format!("<td>{}</td>", xml(it))))
        )
    };
    let headings =
        String::from_iter(headings.iter().map(|it| format!("<th scope=\"col\">{it}</th>")));
    format!(
        "<table>\n<thead><tr>{headings}</tr></thead>\n{}</table>\n",
        String::from_iter(rows.into_iter().map(row))
    )
}

fn document(title: &str, body: &str) -> String {
    format!(include_str!("list.html"), title = title, body = body)
}

/// A name for a file that is safe on any system, and that no other has in any letter case.
fn file_name(id: &str, taken: &mut HashSet<String>) -> String {
    let safe = String::from_iter(
        id.chars().take(50).map(|it| if it.is_alphanumeric() { it } else { '-' }),
    );
    let numbered = (1..)
        .map(|it| if it == 1 { format!("student-{safe}") } else { format!("student-{safe}-{it}") });
    numbered.into_iter().find(|it| taken.insert(it.to_lowercase())).unwrap_or_default()
}

impl Report<'_> {
    pub(super) fn public_sitting(&self, exam: usize) -> Sitting {
        Sitting { exam, minutes: self.minutes(exam), room: self.rooms(exam).join(", ") }
    }

    /// The rooms of an exam, each with its students. They are filled in the order of the students' names.
    fn seats(&self, exam: usize) -> impl Iterator<Item = (usize, &[usize])> {
        let mut rest = &self.session.exams[exam].students[..];
        self.timetable.seatings[exam]
            .iter()
            .map(move |&(room, seats)| (room, rest.split_off(..seats as usize).unwrap_or_default()))
    }

    /// For each student, their exams in the order of time.
    fn sittings(&self) -> Vec<Vec<Sitting>> {
        let session = self.session;
        let mut all = Vec::from_iter(session.students.iter().map(|_| Vec::new()));
        for exam in self.in_order() {
            for (room, students) in self.seats(exam) {
                for &student in students {
                    let minutes = session.students[student].extra.added_to(self.minutes(exam));
                    all[student].push(Sitting {
                        exam,
                        minutes,
                        room: session.rooms[room].name.clone(),
                    });
                }
            }
        }
        all
    }

    fn day(&self, exam: usize) -> String {
        self.session.periods[self.period(exam)].time.map_or(String::new(), |it| it.day())
    }

    fn span(&self, exam: usize, minutes: u32) -> String {
        self.session.periods[self.period(exam)].time.map_or(String::new(), |it| it.span(minutes))
    }

    pub(super) fn full_name(&self, exam: usize) -> String {
        let own = &self.session.exams[exam];
        joined([&own.name, &own.title].into_iter().filter(|it| !it.is_empty()), ": ")
    }

    /// Each file, by its path in the folder.
    pub(super) fn hand_outs(&self) -> Vec<(String, String)> {
        let (sittings, students) = (self.sittings(), self.students_in_order());
        let everybody = self.in_order().into_iter().map(|it| self.public_sitting(it));
        let mut taken = HashSet::new();
        let names = Vec::from_iter(students.iter().map(|&it| {
            format!("calendars/{}.ics", file_name(&self.session.students[it].id, &mut taken))
        }));
        let mut files = vec![
            ("public/timetable.html".into(), page(&self.agenda())),
            ("public/timetable.csv".into(), self.csv()),
            ("public/timetable.ics".into(), self.calendar(everybody)),
            ("private/students.html".into(), self.student_lists(&students, &sittings)),
            ("private/students.csv".into(), self.student_sheet(&students, &sittings, &names)),
            ("private/rooms.html".into(), self.room_lists()),
            ("private/summary.html".into(), self.summary_page()),
        ];
        let own = |it: &Sitting| Sitting { room: it.room.clone(), ..*it };
        let calendar = |(&student, name): (&usize, String)| {
            (format!("private/{name}"), self.calendar(sittings[student].iter().map(own)))
        };
        files.extend(students.iter().zip(names).map(calendar));
        files
    }

    fn student_lists(&self, students: &[usize], sittings: &[Vec<Sitting>]) -> String {
        let columns = if self.session.has_rooms() { 4 } else { 3 };
        let row = |&Sitting { exam, minutes, ref room }: &Sitting| {
            let extra = minutes - self.minutes(exam);
            let extra = if extra > 0 {
                format!(", with {} of extra time", counted(extra, "minute"))
            } else {
                String::new()
            };
            [self.day(exam), self.span(exam, minutes) + &extra, self.full_name(exam), room.clone()]
                [..columns]
                .to_vec()
        };
        let list = |&student: &usize| {
            let rows = table(
                &["Date", "Time", "Exam", "Room"][..columns],
                sittings[student].iter().map(row),
            );
            format!(
                "<section class=\"page\">\n<h1>Exams for {}</h1>\n{rows}</section>\n",
                xml(&self.session.students[student].label())
            )
        };
        document("Each student's exams", &String::from_iter(students.iter().map(list)))
    }

    /// A row for each student and exam, for a mail merge.
    fn student_sheet(
        &self,
        students: &[usize],
        sittings: &[Vec<Sitting>],
        calendars: &[String],
    ) -> String {
        let session = self.session;
        let row = |student: usize,
                   calendar: &str,
                   &Sitting { exam, minutes, ref room }: &Sitting| {
            let (who, own, time) = (
                &session.students[student],
                &session.exams[exam],
                session.periods[self.period(exam)].time,
            );
            let (date, span) =
                (time.map_or(String::new(), |it| it.date.to_string()), self.span(exam, minutes));
            let (start, end) = span.split_once('–').unwrap_or_default();
            Vec::from(
                [&*who.id, &who.name, &own.name, &own.title, &date, start, end, room, calendar]
                    .map(spreadsheet),
            )
        };
        let headings =
            ["student", "name", "exam", "title", "date", "start", "end", "room", "calendar"]
                .map(String::from)
                .into();
        let rows = students.iter().zip(calendars).flat_map(|(&student, name)| {
            sittings[student].iter().map(move |it| row(student, name, it))
        });
        marked(csv([headings].into_iter().chain(rows)))
    }

    /// For each room: its exams, and then a register for each period.
    fn room_lists(&self) -> String {
        let session = self.session;
        let mut uses = vec![Vec::new(); session.rooms.len()];
        for exam in self.in_order() {
            self.seats(exam).for_each(|(room, students)| uses[room].push((exam, students)));
        }
        let register = |name: &str, together: &[(usize, &[usize])]| {
            let row = |exam: usize, student: usize| {
                let own = &session.students[student];
                let minutes = own.extra.added_to(self.minutes(exam));
                let extra = if minutes > self.minutes(exam) { " (extra time)" } else { "" };
                vec![own.label(), self.full_name(exam), self.span(exam, minutes) + extra]
            };
            let rows = together
                .iter()
                .flat_map(|&(exam, students)| students.iter().map(move |&it| row(exam, it)));
            let (day, span) = (self.day(together[0].0), self.span(together[0].0, 0));
            let start = span.split('–').next().unwrap_or_default();
            format!(
                "<section class=\"page\">\n<h2>{name}, {day}, {start}</h2>\n{}</section>\n",
                table(&["Student", "Exam", "Time"], rows)
            )
        };
        let room = |(room, own): (usize, &Vec<(usize, &[usize])>)| {
            let name = if session.has_rooms() {
                xml(&session.rooms[room].name)
            } else {
                "All exams".into()
            };
            let row = |&(exam, students): &(usize, &[usize])| {
                vec![
                    self.day(exam),
                    self.span(exam, self.minutes(exam)),
                    self.full_name(exam),
                    students.len().to_string(),
                ]
            };
            let exams = table(&["Date", "Time", "Exam", "Students"], own.iter().map(row));
            let registers = own
                .chunk_by(|a, b| self.period(a.0) == self.period(b.0))
                .map(|it| register(&name, it));
            format!(
                "<section class=\"page\">\n<h1>{name}</h1>\n{exams}</section>\n{}",
                String::from_iter(registers)
            )
        };
        document(
            "Each room's exams",
            &String::from_iter(uses.iter().enumerate().filter(|it| !it.1.is_empty()).map(room)),
        )
    }

    fn summary_page(&self) -> String {
        let paragraphs = |lines: Vec<String>| {
            String::from_iter(lines.iter().map(|it| format!("<p>{}</p>\n", xml(it))))
        };
        let mut body = format!(
            "<h1>{}</h1>\n{}",
            self.session.title(),
            paragraphs([self.summary(), self.changes(None)].concat())
        );
        for ((_, words), days) in
            HARDSHIPS.into_iter().zip(self.hardships()).rev().filter(|it| !it.1.is_empty())
        {
            let row = |(student, exams): (usize, Vec<usize>)| {
                let each = exams.iter().map(|&it| {
                    format!("{} ({})", self.session.exams[it].name, self.span(it, self.minutes(it)))
                });
                vec![self.session.students[student].label(), self.day(exams[0]), joined(each, ", ")]
            };
            body += &format!(
                "<h2>Students with {words}</h2>\n{}",
                table(&["Student", "Date", "Exams"], days.into_iter().map(row))
            );
        }
        document("Summary of the exam timetable", &body)
    }
}
