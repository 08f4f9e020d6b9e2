//! The problems against the textbook, against brute force, and against untidy files and answers.

mod answers;
mod brute_force;
mod crossword;
mod crossword_files;
mod damage;
mod declarations;
mod enrolments;
mod files;
mod laws;
mod layouts;
mod logs;
mod oracle;
mod pictures;
mod shown;
mod squares;
mod strong;
mod sudoku;
mod sudoku_files;
mod support;
mod textbook;
mod timetable;
mod timetable_files;
mod word_lists;
mod written;

use support::*;
