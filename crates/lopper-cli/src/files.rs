//! Reads the files that commands are given, and writes the ones that they make.

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use lopper_view::picture;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

const LARGEST_MIB: u64 = 64;

const LONGEST_LINE: u64 = 64 << 20;

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The text of a file of any size, in UTF-8.
pub fn stream(path: &Path) -> anyhow::Result<impl BufRead + use<>> {
    let source = open(path).with_context(|| format!("cannot read {}", name(path)))?;
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    Ok(BufReader::with_capacity(1 << 16, text))
}

/// A stream's text up to its next line feed, or `None` at its end. A lone carriage return may still
/// part it into lines. `too_long` words the error for 64 MiB with no line feed.
pub fn until_line_feed<'a>(
    stream: &mut impl BufRead,
    buffer: &'a mut Vec<u8>,
    too_long: impl FnOnce() -> String,
) -> anyhow::Result<Option<Cow<'a, str>>> {
    buffer.clear();
    let size = stream.take(LONGEST_LINE).read_until(b'\n', buffer)?;
    ensure!((size as u64) < LONGEST_LINE, too_long());
    Ok((size > 0).then(|| String::from_utf8_lossy(buffer.strip_suffix(b"\n").unwrap_or(buffer))))
}

/// Reads a file, or standard input for `-`. Any error names the file.
pub fn read(path: &Path) -> anyhow::Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let name = name(path);
    let mut bytes = Vec::new();
    let read =
        open(path).and_then(|source| source.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes));
    let size = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        size as u64 <= LARGEST_MIB << 20,
        "{name} is larger than the limit of {LARGEST_MIB} MiB"
    );
    Ok(bytes)
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file's extension in lower case.
pub fn kind(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The same, which must be one of `known`.
pub fn extension(path: &Path, known: &[&str]) -> anyhow::Result<String> {
    let extension = kind(path);
    ensure!(
        known.contains(&extension.as_str()),
        "cannot write {}: its name must end in .{}",
        path.display(),
        known.join(", .")
    );
    Ok(extension)
}

pub const PICTURES: [&str; 3] = ["svg", "png", "pdf"];
pub const TABLES: [&str; 4] = ["txt", "md", "csv", "tex"];

/// Writes text to a file. If that is named `.png` or `.pdf`, the text is SVG and is converted.
pub fn write(path: &Path, extension: &str, text: String) -> anyhow::Result<()> {
    write_bytes(path, &encode(extension, text)?)
}

pub fn encode(extension: &str, text: String) -> anyhow::Result<Vec<u8>> {
    Ok(match extension {
        "png" => picture::png(&text)?,
        "pdf" => picture::pdf(&text)?,
        // Without the mark, a spreadsheet reads the file in a legacy code page.
        "csv" if !text.is_ascii() => format!("\u{feff}{text}").into(),
        _ => text.into(),
    })
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
