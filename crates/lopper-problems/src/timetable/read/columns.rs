//! A registrar's CSV: which columns hold the student and the exam.

use super::{Roll, is_numeric, key, student_key};
use crate::read::table::{Row, headed};
use lopper_view::Error;
use lopper_view::text::{listed, quoted, uncommented};
use rustc_hash::FxHashSet;

/// How headings begin, the surest first.
const STUDENT: &[&str] = &[
    "student",
    "candidate",
    "pupil",
    "learner",
    "matriculation",
    "matric",
    "registration",
    "reg",
    "roll",
    "stu",
    "s",
    "",
];
pub(super) const EXAM: &[&str] =
    &["examination", "exam", "paper", "test", "course", "module", "subject", "unit", "class"];

/// How well a heading suits, the best least. A code is surer than a name, which two may share.
pub(super) fn rank(heading: &str, beginnings: &[&str]) -> Option<(bool, usize, bool)> {
    let heading: String =
        heading.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    beginnings.iter().enumerate().find_map(|(order, beginning)| {
        match heading.strip_prefix(beginning)? {
            "id" | "ids" => Some((false, order, false)),
            "name" if beginning.is_empty() => Some((true, order, false)),
            _ if beginning.len() < 2 => None,
            "code" | "codes" | "number" | "no" | "num" | "nr" | "ref" => {
                Some((false, order, false))
            }
            "" | "s" => Some((false, order, true)),
            "name" | "title" | "email" => Some((true, order, false)),
            number => number.parse::<u8>().ok().map(|_| (false, order, true)),
        }
    })
}

/// The columns that suit best, or the one that was asked for by its heading.
fn best(headings: &Row, asked: &str, beginnings: &[&str]) -> Vec<usize> {
    let suits = |cell: &String| match asked {
        "" => rank(cell, beginnings),
        _ => (key(cell) == key(asked)).then(Default::default),
    };
    if let Ok(number @ 1..) = asked.parse::<usize>() {
        return Vec::from_iter((number <= headings.cells.len()).then(|| number - 1));
    }
    let least = headings.cells.iter().filter_map(suits).min();
    (0..headings.cells.len())
        .filter(|&at| least.is_some() && suits(&headings.cells[at]) == least)
        .collect()
}

impl Roll {
    /// `asked` has the heading or the number of the student's column and of the exam's, or is
    /// empty. Returns a warning if the columns were guessed.
    pub fn read_sheet(&mut self, text: &str, asked: [&str; 2]) -> Result<Option<String>, Error> {
        let columns = |row: &Row| {
            let (students, exams) = (best(row, asked[0], STUDENT), best(row, asked[1], EXAM));
            (!exams.is_empty() && students.first().is_some_and(|it| !exams.contains(it)))
                .then_some((students, exams))
        };
        let Some((headings, (students, exams), rows)) = headed(text, columns) else {
            return self.read_without_headings(text, asked).map(Some);
        };
        // Columns that were asked for by number may have no headings.
        let are_numbers = asked.iter().all(|it| it.parse::<usize>().is_ok());
        let is_data =
            are_numbers && headings.get(students[0]).contains(|it: char| it.is_ascii_digit());
        let is_numbered =
            |&column: &usize| headings.get(column).ends_with(|it: char| it.is_ascii_digit());
        for (rivals, flag) in [(&students, "student"), (&exams, "exam")] {
            if rivals.len() > 1 && (flag == "student" || !rivals.iter().all(is_numbered)) {
                let names = listed(rivals.iter().map(|&column| quoted(headings.get(column))), 4);
                return Err(headings.fault(format!(
                    "any of {names} could be the {flag}; choose with --{flag}-column"
                )));
            }
        }
        let has_lists = !is_data
            && key(headings.get(exams[0])).ends_with('s')
            && key(headings.get(exams[0])) != "class";
        let mut exams = exams;
        if is_data {
            self.read_row(&headings, students[0], &exams, false)?;
        }
        let width = headings.cells.len();
        for row in rows.filter(|row| is_data || row.cells != headings.cells) {
            // A list that was typed with no quotes runs on into further cells.
            if has_lists && exams[0] + 1 == width {
                exams = (width - 1..row.cells.len().max(width)).collect();
            } else if row.cells.len() > width && !are_numbers {
                return Err(row.fault(
                    "this row has more cells than there are headings; \
                     a value with a separator in it needs quotes",
                ));
            }
            self.read_row(&row, students[0], &exams, has_lists)?;
        }
        Ok(None)
    }

    fn read_row(
        &mut self,
        row: &Row,
        student: usize,
        exams: &[usize],
        has_lists: bool,
    ) -> Result<(), Error> {
        let cells = exams
            .iter()
            .flat_map(|&column| row.get(column).split(|it| has_lists && ",;|\n".contains(it)));
        let mut read = |name: &str| {
            let student = match student_key(row.get(student)) {
                _ if name.contains(['\n', '\r']) => {
                    return Err(Error::Input(
                        "a quote in this row is not closed on its line".into(),
                    ));
                }
                key if key.is_empty() => {
                    return Err(Error::Input(format!("no student is given for {}", quoted(name))));
                }
                key => match self.student_numbers.get(&key) {
                    Some(&known) => known,
                    None => self
                        .new_student()
                        .inspect(|&new| _ = self.student_numbers.insert(key, new))?,
                },
            };
            let exam = self.exam(name, key(name))?;
            self.enrol(student, exam)
        };
        if row.cells.len() == 1 && student == 0 && row.get(0).contains([',', ';', '\t', '\n']) {
            return Err(row.fault("expected a student and an exam, parted as the headings are"));
        }
        cells
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .try_for_each(&mut read)
            .map_err(|error| row.fault(error))
    }

    /// Two columns, of which the students' has more different values; or a Toronto `.stu` file.
    fn read_without_headings(&mut self, text: &str, asked: [&str; 2]) -> Result<String, Error> {
        let Some(first) = uncommented(text).next() else {
            return Err(Error::Input("there is no enrolment in it".into()));
        };
        let expected = "expected headings such as student and exam; \
                        name others with --student-column and --exam-column";
        let lost = || match asked {
            ["", ""] => first.fault(expected),
            _ => Error::Input("no row has the headings that were asked for".into()),
        };
        let is_toronto =
            uncommented(text).all(|line| is_numeric(line) && !line.text.contains([',', ';']));
        if asked == ["", ""]
            && is_toronto
            && uncommented(text).any(|line| line.fields().count() != 2)
        {
            return self
                .read_students(text)
                .map(|()| "with no headings, a line is taken for one student's exams".into());
        }
        let is_data = |row: &Row| (row.cells.len() == 2 && row.line == first.number).then_some(());
        let (top, (), rest) =
            headed(text, is_data).filter(|_| asked == ["", ""]).ok_or_else(lost)?;
        let rows: Vec<Row> = [top].into_iter().chain(rest).collect();
        let different = |rows: &[Row], column| {
            rows.iter().map(|row| key(row.get(column))).collect::<FxHashSet<_>>().len()
        };
        let [left, right] = [0, 1].map(|column| different(&rows, column));
        let is_heading = !first.text.contains(|it: char| it.is_ascii_digit())
            && [left, right] == [0, 1].map(|it| different(&rows[1..], it) + 1);
        if is_heading
            || left.max(right) < 2 * left.min(right)
            || rows.iter().any(|row| row.cells.len() != 2)
        {
            return Err(lost());
        }
        let student = usize::from(right > left);
        rows.iter().try_for_each(|row| self.read_row(row, student, &[1 - student], false))?;
        Ok(format!(
            "with no headings, column {} is taken for the students, as it has more different values",
            student + 1
        ))
    }
}
