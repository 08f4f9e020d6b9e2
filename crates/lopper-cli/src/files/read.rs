//! Reads a whole file, in the encoding that `--encoding` names.

use super::{Use, claim, is_standard_input, name, named};
use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

const LARGEST_MIB: u64 = 64;

static ENCODING: OnceLock<&'static Encoding> = OnceLock::new();

pub fn set_encoding(encoding: &'static Encoding) {
    ENCODING.get_or_init(|| encoding);
}

pub fn encoding() -> &'static Encoding {
    ENCODING.get().copied().unwrap_or(UTF_8)
}

/// For a command that has named all of its files of text.
pub fn refuse_unused_encoding() -> anyhow::Result<()> {
    let reads = named().iter().any(|(own, _)| *own == Use::Input);
    ensure!(reads || encoding() == UTF_8, "--encoding is for a file of text, and none is given");
    Ok(())
}

/// Keeps any output from replacing this file.
pub fn will_read(path: &Path) -> anyhow::Result<()> {
    claim(Use::Input, path)
}

pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    will_read(path)?;
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?))
}

/// `head` is how a file begins. A search of compressed bytes would find nothing, and say so.
pub fn refuse_compressed(head: &[u8]) -> anyhow::Result<()> {
    match infer::get(head).map(|kind| kind.extension()) {
        // Text can begin with "BZh" too. In bzip2, a block's mark or the end's follows the level.
        Some("bz2") if !matches!(head.get(4..10), Some(b"1AY&SY" | b"\x17rE8P\x90")) => Ok(()),
        Some(kind @ ("gz" | "bz2" | "xz" | "zst" | "lz4" | "zip" | "7z" | "rar" | "Z")) => {
            let kind = if kind == "gz" { "gzip" } else { kind };
            bail!("it is compressed with {kind}; unpack it first, or save a spreadsheet as CSV")
        }
        Some(kind @ ("xlsx" | "xls" | "ods" | "docx" | "doc" | "odt" | "msi")) => {
            bail!("it is a document ({kind}), not text; save it as CSV or as plain text")
        }
        _ => Ok(()),
    }
}

/// Without a byte-order mark, UTF-16 passes for UTF-8 with a control character in every other byte.
pub fn refuse_unmarked_utf_16(head: &[u8]) -> anyhow::Result<()> {
    let pairs = head[..head.len().min(256)].as_chunks::<2>().0;
    for (high, name) in [(1, "utf-16le"), (0, "utf-16be")] {
        let alike = pairs.iter().filter(|pair| pair[high] < 7 && pair[1 - high] >= b'\t').count();
        ensure!(
            2 * alike <= pairs.len().max(2)
                || ENCODING.get().is_some()
                || Encoding::for_bom(head).is_some(),
            "it looks like UTF-16 with no byte-order mark; say which with --encoding {name} or --encoding utf-8"
        );
    }
    Ok(())
}

/// Reads a file, or standard input for `-`. Any error names the file.
pub fn read(path: &Path) -> anyhow::Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// Bytes that cannot be decoded become U+FFFD, which a reader refuses where it matters.
pub fn decode(bytes: &[u8]) -> String {
    encoding().decode(bytes).0.into()
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_up_to(path, LARGEST_MIB)
}

pub fn read_up_to(path: &Path, mib: u64) -> anyhow::Result<Vec<u8>> {
    read_if(path, mib, |_| false)
}

/// Like [`read_bytes`], but it does not refuse a workbook.
pub fn read_packed(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_if(path, LARGEST_MIB, |bytes| super::is_workbook(bytes, &super::kind(path)))
}

fn read_if(
    path: &Path,
    mib: u64,
    may_be_packed: impl Fn(&[u8]) -> bool,
) -> anyhow::Result<Vec<u8>> {
    let (name, mut bytes) = (name(path), Vec::new());
    let read = open(path)?.take((mib << 20) + 1).read_to_end(&mut bytes);
    let size = read.with_context(|| format!("cannot read {name}"))?;
    if !may_be_packed(&bytes) {
        refuse_compressed(&bytes).with_context(|| format!("cannot read {name}"))?;
    }
    ensure!(size as u64 <= mib << 20, "{name} is larger than the limit of {mib} MiB");
    Ok(bytes)
}
