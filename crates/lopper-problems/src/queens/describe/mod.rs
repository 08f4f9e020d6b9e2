//! How a search for a placement of queens is worded and drawn, with a file for each model.

mod completion;
mod masks;
mod textbook;
