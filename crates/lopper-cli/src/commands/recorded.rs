//! What `trace` and `tree` both say of a recorded search.

use crate::output::{Output, Work, status_name};
use lopper_view::Recording;
use serde::Serialize;

#[derive(Serialize)]
struct Json {
    status: &'static str,
    stats: Work,
}

/// Opens the JSON object, to which the command then adds its lists.
pub fn begin_json(recording: &Recording, output: &mut Output) {
    let json = Json { status: status_name(recording.status), stats: recording.stats.into() };
    output.document().open_object().extend(&json);
}
