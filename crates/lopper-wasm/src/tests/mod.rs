//! Tests that need no browser. Those that do are in `web/tests`.

mod requests;
mod typescript;
