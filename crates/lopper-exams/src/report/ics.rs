//! Calendar files, by RFC 5545. Their times are floating, so they show the same on any clock.

use super::Report;
use super::hand_outs::Sitting;
use chrono::{DateTime, Datelike, TimeDelta};
use lopper_model::escape::each;
use std::time::SystemTime;

/// The most bytes in a line, without its end.
const WIDEST: usize = 75;

fn escaped(text: &str) -> String {
    each(text, |character, out| {
        out.extend(",;\\".contains(character).then_some('\\').into_iter().chain([character]))
    })
}

fn folded(line: &str) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for character in line.chars() {
        if width + character.len_utf8() > WIDEST {
            text += "\r\n ";
            width = 1;
        }
        text.push(character);
        width += character.len_utf8();
    }
    text + "\r\n"
}

impl Report<'_> {
    /// An exam keeps its UID through a repair, so that a calendar can update it and not add it again.
    pub(super) fn calendar(&self, sittings: impl Iterator<Item = Sitting>) -> String {
        const FORMAT: &str = "%Y%m%dT%H%M%S";
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_secs() as i64);
        let now = DateTime::from_timestamp(seconds, 0).unwrap_or_default();
        let session = self.session;
        let term = session.periods[0]
            .time
            .map_or(String::new(), |it| format!("{}-{}", it.date.year(), it.date.month()));
        let mut lines = Vec::from(
            ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//lopper//Exam timetable//EN"]
                .map(String::from),
        );
        for Sitting { exam, minutes, room } in sittings {
            let (own, Some(time)) = (&session.exams[exam], session.periods[self.period(exam)].time)
            else {
                continue;
            };
            let (start, code) = (
                time.date.and_time(time.start),
                String::from_iter(own.name.bytes().map(|it| format!("{it:02x}"))),
            );
            lines.extend([
                "BEGIN:VEVENT".into(),
                format!("UID:exam-{term}-{code}@lopper"),
                format!("DTSTAMP:{}Z", now.format(FORMAT)),
                // A calendar takes an event again only if this has risen.
                format!("SEQUENCE:{}", seconds / 60),
                format!("DTSTART:{}", start.format(FORMAT)),
                format!("DTEND:{}", (start + TimeDelta::minutes(minutes.into())).format(FORMAT)),
                format!("SUMMARY:{}", escaped(&self.full_name(exam))),
            ]);
            lines.extend((!room.is_empty()).then(|| format!("LOCATION:{}", escaped(&room))));
            lines.push("END:VEVENT".into());
        }
        lines.iter().map(|it| folded(it)).chain([folded("END:VCALENDAR")]).collect()
    }
}
