//! The journal of a running count. It is only ever added to, or replaced whole.

use super::format::{self, Header, SIZE, VERSION};
use super::notes;
use super::rescue::{self, FileState};
use super::{cannot_open, journal_error};
use crate::ledger::Ledger;
use crate::{Error, Repairs};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How often unfinished blocks are written too, and all is forced to the disk.
const SYNC_EVERY: Duration = Duration::from_secs(10);

/// Before each write, and at least this often, it makes sure that its name still leads to its file.
const CHECK_EVERY: Duration = Duration::from_millis(500);

/// A record is stale when a later one replaces it. The file is compacted when its stale records
/// outnumber a quarter of the others by more than this.
const SLACK: u64 = 64;

pub(crate) struct Journal {
    /// The path as the caller gave it.
    name: PathBuf,
    /// The path with links followed, so that a rewrite replaces the file and not a link to it.
    path: PathBuf,
    file: File,
    header: Header,
    length: u64,
    /// The blocks with work that is not in the file.
    unsaved: BTreeSet<u64>,
    /// The run whose figures have changed since they were written, and whether it is described yet.
    unsaved_run: Option<usize>,
    is_described: bool,
    synced: Instant,
    checked: Instant,
    /// Whether its file is gone for good, which has been reported.
    is_lost: bool,
    pub repairs: Repairs,
}

fn lock(file: &File, path: &Path) -> Result<(), String> {
    match file.try_lock() {
        // Its owner may have put a new file in its place since it was opened here.
        Ok(()) if rescue::is_at(file, path).unwrap_or(false) => Ok(()),
        Ok(()) | Err(TryLockError::WouldBlock) => Err("another process is using it".into()),
        Err(TryLockError::Error(error)) => Err(format!("cannot lock it: {error}")),
    }
}

impl Journal {
    /// Opens or makes a journal, and adds the work that it holds to an empty ledger.
    pub fn open(
        name: &Path,
        header: Header,
        ledger: &mut Ledger,
        repair: bool,
    ) -> Result<Self, Error> {
        let existed = fs::metadata(name).ok();
        if existed.as_ref().is_some_and(|it| !it.is_file()) {
            return Err(journal_error(name, "it is not a regular file"));
        }
        let open = || {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(name)?;
            Ok::<_, io::Error>((file, fs::canonicalize(name)?))
        };
        let (file, path) = open().map_err(|error| cannot_open(name, error))?;
        lock(&file, &path).map_err(|cause| journal_error(name, cause))?;
        let bytes = format::contents(&file).map_err(|cause| journal_error(name, cause))?;
        let mut journal = Self {
            name: name.into(),
            path,
            file,
            header,
            length: 0,
            unsaved: BTreeSet::new(),
            unsaved_run: None,
            is_described: false,
            synced: Instant::now(),
            checked: Instant::now(),
            is_lost: false,
            repairs: Repairs::default(),
        };

        if format::is_only_begun(&bytes) {
            let begun = journal.append(&header.bytes()).and_then(|()| journal.sync_folder());
            if begun.is_err() && existed.is_none() {
                let _ = fs::remove_file(&journal.path);
            }
            begun.map_err(|error| journal.cannot_write(error))?;
        } else {
            journal.resume(&bytes, ledger, repair)?;
        }
        Ok(journal)
    }

    fn resume(&mut self, bytes: &[u8], ledger: &mut Ledger, repair: bool) -> Result<(), Error> {
        let scan = self
            .header
            .resume(bytes, ledger, repair)
            .map_err(|it| journal_error(&self.name, it))?;
        self.header.version = scan.version;
        (self.length, self.repairs.dropped) = (scan.length as u64, scan.damaged.len());
        let done = if !scan.damaged.is_empty() {
            self.rewrite(ledger)
        } else if scan.length < bytes.len() {
            self.file.set_len(self.length)
        } else {
            Ok(())
        };
        done.map_err(|error| self.cannot_write(error))
    }

    /// Brings a journal of version 1 up to date, before any work is added to it.
    pub fn upgrade(&mut self, ledger: &Ledger) -> Result<(), Error> {
        if std::mem::replace(&mut self.header.version, VERSION) == VERSION {
            return Ok(());
        }
        self.rewrite(ledger).map_err(|error| self.cannot_write(error))
    }

    /// Notes that one of the ledger's runs has new figures, for a later save.
    pub fn note_run(&mut self, run: usize) {
        self.unsaved_run = Some(run);
    }

    /// Notes that the ledger has new work in a block, for the next save.
    pub fn note(&mut self, block: u64) {
        self.unsaved.insert(block);
    }

    /// Writes the blocks that are finished and, now and then, the finished parts of the others.
    pub fn save(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let live = ledger.entries().len() as u64;
        let max_stale = (self.synced.elapsed() >= SYNC_EVERY).then_some(live / 4 + SLACK);
        // Records must never be added to bytes that someone else has put there.
        let will_write = max_stale.is_some() || self.unsaved.iter().any(|&it| ledger.is_whole(it));
        if will_write || self.checked.elapsed() >= CHECK_EVERY {
            self.restore_if_gone(ledger)?;
        }
        self.write(ledger, max_stale).map_err(|error| self.cannot_write(error))
    }

    /// Writes all the finished work, and removes the stale records.
    pub fn close(mut self, ledger: &Ledger) -> Result<Repairs, Error> {
        if !self.is_lost {
            self.restore_if_gone(ledger)?;
            self.write(ledger, Some(0)).map_err(|error| self.cannot_write(error))?;
        }
        Ok(self.repairs)
    }

    /// Writes the journal again if it is gone. If another file has its name, that is left alone, and
    /// the work goes under a new name.
    fn restore_if_gone(&mut self, ledger: &Ledger) -> Result<(), Error> {
        self.checked = Instant::now();
        // A passing fault of the file system shows in the next write, if it matters.
        let state = rescue::state_of(&self.file, &self.name, &self.header.bytes(), self.length);
        let restored = match state.unwrap_or(FileState::Intact) {
            FileState::Intact => return Ok(()),
            FileState::Missing => self.create_again(ledger),
            FileState::Emptied => self.rewrite(ledger),
            FileState::Replaced => {
                self.is_lost = true;
                return Err(self.rescue(ledger));
            }
        };
        self.is_lost = restored.is_err();
        restored.map_err(|error| {
            journal_error(&self.name, format!("it is gone, and cannot be written again: {error}"))
        })?;
        self.unsaved.clear();
        self.repairs.restored += 1;
        Ok(())
    }

    fn create_again(&mut self, ledger: &Ledger) -> io::Result<()> {
        // If its name is a link, either that or the file may be what is gone.
        if self.name.symlink_metadata().is_err() {
            self.path = std::path::absolute(&self.name)?;
        }
        let bytes = self.header.file(ledger);
        (self.file, self.length) = (rescue::create(&self.path, &bytes)?, bytes.len() as u64);
        self.sync_folder()
    }

    fn rescue(&self, ledger: &Ledger) -> Error {
        let spare = rescue::spare_name(&self.name);
        let work = match rescue::create(&spare, &self.header.file(ledger)) {
            Ok(_) => format!("All the finished work is in {}, to resume or merge", spare.display()),
            Err(error) => format!("The work could not be saved to {}: {error}", spare.display()),
        };
        let cause = "it is gone: something else was put in its place during the run";
        journal_error(&self.name, format!("{cause}, and is left as it is. {work}"))
    }

    /// Appends the finished blocks. With `max_stale`, it also appends the finished parts of the other
    /// blocks, forces the file to the disk, and compacts it if more records than that are stale.
    fn write(&mut self, ledger: &Ledger, max_stale: Option<u64>) -> io::Result<()> {
        let due =
            self.unsaved.extract_if(.., |&block| max_stale.is_some() || ledger.is_whole(block));
        let entries = due.flat_map(|block| ledger.within(ledger.blocks.tiles(block)));
        let mut records: Vec<u8> = entries.flat_map(|entry| self.header.record(entry)).collect();
        // A run is described before its first work, and its figures are written with each sync.
        let is_due = max_stale.is_some() || !self.is_described && !records.is_empty();
        if let Some(run) = self.unsaved_run.take_if(|_| is_due) {
            let mut notes = notes::of_run(run, &ledger.runs[run]);
            if std::mem::replace(&mut self.is_described, true) {
                notes.truncate(1);
            }
            records.splice(..0, notes.into_iter().flat_map(|note| self.header.note(note)));
        }
        if !records.is_empty() {
            self.append(&records)?;
        }
        let Some(max_stale) = max_stale else { return Ok(()) };
        self.file.sync_data()?;
        self.synced = Instant::now();
        let needed = (1 + self.header.notes(ledger).len() / SIZE + ledger.entries().len()) as u64;
        if self.length / SIZE as u64 > needed + max_stale { self.rewrite(ledger) } else { Ok(()) }
    }

    /// Adds all the bytes or none.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(bytes).inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Puts a file with just the ledger's entries in the journal's place.
    fn rewrite(&mut self, ledger: &Ledger) -> io::Result<()> {
        let bytes = self.header.file(ledger);
        // The lock makes this name ours, so a crash leaves at most one such file.
        let name = self.path.file_name().unwrap_or_default().display();
        let draft = self.path.with_file_name(format!(".{name}.rewrite"));
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        let mut replace = || {
            file.try_lock()?;
            file.set_permissions(self.file.metadata()?.permissions())?;
            file.write_all(&bytes)?;
            file.sync_data()?;
            fs::rename(&draft, &self.path)
        };
        replace().inspect_err(|_| drop(fs::remove_file(&draft)))?;
        (self.file, self.length) = (file, bytes.len() as u64);
        self.sync_folder()
    }

    /// Without this, a power cut could lose the file's name. Windows has no such call.
    fn sync_folder(&self) -> io::Result<()> {
        if cfg!(unix) { File::open(self.path.with_file_name(""))?.sync_all() } else { Ok(()) }
    }

    fn cannot_write(&self, error: io::Error) -> Error {
        journal_error(
            &self.name,
            format!("cannot write it: {error}. What it held is safe, and the same command resumes"),
        )
    }
}
