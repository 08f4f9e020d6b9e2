//! What happens on each of some days, as plain data to draw or to publish.

/// A list of days.
#[derive(Clone, Debug)]
pub struct Agenda {
    /// In the order of time.
    pub days: Vec<Day>,
}

/// One day, or one slot of a timetable that has no dates.
#[derive(Clone, Debug)]
pub struct Day {
    /// Its date, or its name.
    pub heading: String,
    /// In the order of time.
    pub entries: Vec<Entry>,
}

/// One thing that happens. Any part but its name may be empty.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// When it begins and ends.
    pub time: String,
    /// Its short name.
    pub name: String,
    /// Its longer name.
    pub title: String,
    /// Where it is.
    pub place: String,
}

impl Agenda {
    /// What stands above it.
    pub const TITLE: &str = "Exam timetable";
}
