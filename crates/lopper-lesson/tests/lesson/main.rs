//! The lesson's content, its links, and the replay that plays it.

mod content;
mod links;
mod replay;
mod turns;
