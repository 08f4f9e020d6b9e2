//! Fuzzes the parser that the variable PARSER names.
#![no_main]

use lopper_fuzz::Parser;
use std::sync::LazyLock;

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    lopper_fuzz::parsers().find(|it| it.name == wanted).expect("PARSER names a file of fuzz/seeds")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PARSER.check(bytes);
});
