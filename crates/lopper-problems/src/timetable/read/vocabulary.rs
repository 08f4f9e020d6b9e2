//! The words that headings are made of.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// What a column is about. Among the nouns for a student, and among those for an exam, the more
/// reliable come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Noun {
    Student,
    /// A number that another centre or class may give to someone else.
    Candidate,
    /// An ID that may as well be the row's.
    Account,
    Email,
    Name,
    Forename,
    Surname,

    Exam,
    /// A part of a subject's exam.
    Paper,
    Course,
    Module,
    Subject,
    Unit,
    Elective,
    /// One group that is taught a course.
    Section,
    /// A section, a course or a pupil's form.
    Class,

    /// The prefix of a course's number, such as `MATH`.
    Department,
    /// A number or a code with no word on what it is of.
    Serial,
    /// What may tell two exams in one subject apart.
    Variant,
    Centre,
    Term,
    Status,
    /// A column that says yes if the student sits the exam.
    Staying,
    /// A column that says yes, or has a date, if the student has left.
    Leaving,
    /// Something else that sheets often have, and that is no exam.
    Attribute,
    Unknown,
}

impl Noun {
    pub fn is_person(self) -> bool {
        self <= Self::Surname
    }

    pub fn is_exam(self) -> bool {
        (Self::Exam..=Self::Class).contains(&self)
    }
}

/// How a thing is identified, with the most reliable way first. Two things may share a name, but
/// not a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facet {
    Code,
    Id,
    Number,
    Plain,
    Name,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Word {
    Noun(Noun),
    Facet(Facet),
    Ordinal,
    Filler,
}

const VOCABULARY: [(Word, &str); 29] = [
    (
        Word::Noun(Noun::Student),
        "student stu stud pupil learner examinee participant attendee enrollee roster matric \
         matriculation emplid pidm upn uci uln usn sid matrikel schuler studierende etudiant eleve \
         alumno estudiante aluno studente matricola matricula leerling",
    ),
    (Word::Noun(Noun::Candidate), "candidate cand candidat roll index"),
    (
        Word::Noun(Noun::Account),
        "registration reg regd register enrolment enrollment admission adm ticket person user \
         username login netid uid banner",
    ),
    (Word::Noun(Noun::Email), "email mail"),
    (Word::Noun(Noun::Forename), "forename firstname vorname prenom"),
    (Word::Noun(Noun::Surname), "surname lastname nachname apellido cognome"),
    (
        Word::Noun(Noun::Exam),
        "exam examination test assessment prufung prufungen pruefung klausur examen epreuve esame",
    ),
    (Word::Noun(Noun::Paper), "paper component"),
    (Word::Noun(Noun::Course), "course crse catalog catalogue kurs cours"),
    (Word::Noun(Noun::Module), "module mod modul"),
    (
        Word::Noun(Noun::Subject),
        "subject subj sub syllabus fach facher matiere asignatura materia disciplina vak",
    ),
    (Word::Noun(Noun::Unit), "unit"),
    (Word::Noun(Noun::Elective), "elective option choice"),
    (Word::Noun(Noun::Section), "crn section"),
    (Word::Noun(Noun::Class), "class"),
    (Word::Noun(Noun::Department), "department dept prefix discipline"),
    (Word::Noun(Noun::Variant), "level tier qualification board type part sitting"),
    (Word::Noun(Noun::Centre), "centre center"),
    (Word::Noun(Noun::Term), "term semester sem trimester quarter series strm"),
    (Word::Noun(Noun::Status), "status role rsts"),
    (
        Word::Noun(Noun::Leaving),
        "drop dropped withdrawn withdrawal withdrew cancelled canceled exempt exemption",
    ),
    (
        Word::Noun(Noun::Attribute),
        "date time timestamp day duration length minute hour year grade mark score result credit \
         room venue location seat size capacity count total sum many fee paid note comment remark \
         teacher tutor lecturer instructor professor staff examiner invigilator leader parent \
         guardian gender sex age dob phone form group house stream cohort batch programme program \
         school campus row line record response extra access accommodation resit retake sen \
         international prerequisite previous advisor adviser mentor supervisor nationality \
         ethnicity dyslexia dyslexic dyspraxia adhd autism asd wheelchair disability disabled \
         scribe reader prompter laptop break allergy ehcp iep fsm eal",
    ),
    (Word::Facet(Facet::Code), "code cd ref reference shortname codigo codice"),
    (Word::Facet(Facet::Id), "id identifier key idnumber"),
    (Word::Facet(Facet::Number), "number no num nr nbr numb nummer numero n"),
    (Word::Facet(Facet::Name), "name fullname title description descr desc nom nombre nome naam"),
    (
        Word::Ordinal,
        "first second third fourth fifth sixth one two three four five six ii iii iv v vi vii viii \
         core compulsory optional additional major minor main",
    ),
    (Word::Noun(Noun::Staying), "enrolled registered entered active"),
    (
        Word::Filler,
        "the of for in de del do your you my is full list address taken taking chosen selected \
         area current sis hall university short final flag st nd rd th",
    ),
];

static WORDS: LazyLock<FxHashMap<&str, Word>> = LazyLock::new(|| {
    let each = |&(kind, words): &(Word, &'static str)| words.split(' ').map(move |it| (it, kind));
    VOCABULARY.iter().flat_map(each).collect()
});

/// What a word is, and whether it is in the plural.
pub fn look_up(word: &str) -> Option<(Word, bool)> {
    let singular = |ending| Some((*WORDS.get(word.strip_suffix(ending)?)?, true));
    WORDS.get(word).map(|&kind| (kind, false)).or_else(|| singular("s")).or_else(|| singular("es"))
}
