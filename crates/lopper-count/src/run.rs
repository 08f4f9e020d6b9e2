//! What counted the work of a journal.

use std::time::Duration;

/// The work that one kind of machine has added to a journal. Later runs on the same kind add to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The version of lopper.
    pub version: String,
    /// The name of the back end.
    pub backend: String,
    /// The number of threads or, on GPUs, of devices.
    pub threads: usize,
    /// The model of the processor, or those of the GPUs.
    pub processor: String,
    /// The time that it ran for.
    pub elapsed: Duration,
    /// The tiles that it finished.
    pub tiles: u64,
}

impl Run {
    /// All but its figures, with a line for each part.
    pub(crate) fn description(&self) -> String {
        format!("{}\n{}\n{}\n{}", self.version, self.backend, self.threads, self.processor)
    }

    /// The same figures with the parts of a description, which may have been cut short.
    pub(crate) fn described(&self, description: &str) -> Self {
        let mut lines = description.splitn(4, '\n');
        let [version, backend, threads, processor] =
            [(); 4].map(|()| lines.next().unwrap_or_default().to_string());
        Self { version, backend, threads: threads.parse().unwrap_or(0), processor, ..*self }
    }
}
